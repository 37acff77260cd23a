#include "tools/check/memory/Arena.h"

#include "runtime/Error.h"
#include "support/Descriptor.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>

namespace crosslane::check {
namespace {

using cpu::pageBytes;
using cpu::roundUp;

/// ThreadSanitizer leaves a program about a terabyte of addresses.
constexpr size_t largestArena = size_t{1} << (__has_feature(thread_sanitizer) ? 38 : 42);
constexpr size_t largestGap = size_t{4} << 30;

} // namespace

void Arena::reserve() {
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  const size_t bytes = roundUp(std::min(largestArena, limit.rlim_cur / 16), pageBytes);
  const Descriptor file(memfd_create("crosslane-check", MFD_CLOEXEC));
  require(file.number >= 0 && ftruncate(file.number, static_cast<off_t>(bytes)) == 0,
          Fault::OutOfMemory, "the system refused to make shared memory");
  const auto mapFile = [&](cpu::Access access) {
    cpu::Mapping mapping(bytes, cpu::Access::None);
    require(mmap(mapping.data(), bytes, cpu::protectionFor(access),
                 MAP_SHARED | MAP_FIXED | MAP_NORESERVE, file.number, 0) != MAP_FAILED,
            Fault::OutOfMemory, "out of address space");
    madvise(mapping.data(), bytes, MADV_DONTDUMP);
    return mapping;
  };
  storage = mapFile(cpu::Access::ReadWrite);
  view = mapFile(hostAccess);
  // As far as a stray 32-bit index reaches, if there is room.
  const size_t margin = roundUp(bytes / 64, pageBytes);
  freeList.give(margin, bytes - (2 * margin));
}

size_t Arena::gapFor(size_t bytes) const {
  return roundUp(std::clamp(bytes, leastGap, largestGap), granule);
}

uintptr_t Arena::take(size_t bytes) {
  if (!view.data())
    reserve();
  const std::optional<size_t> offset = freeList.take(roundUp(bytes, granule) + (2 * gapFor(bytes)));
  return offset ? reinterpret_cast<uintptr_t>(view.data()) + *offset + gapFor(bytes) : 0;
}

void Arena::discard(uintptr_t start, size_t bytes) {
  const uintptr_t begin = roundUp(start, pageBytes);
  const uintptr_t end = roundUp(start + bytes, granule) & ~(pageBytes - 1);
  if (begin >= end)
    return;
  madvise(reinterpret_cast<void *>(begin + toStorage()), end - begin, MADV_REMOVE);
  if (hostAccess != cpu::Access::None)
    setHostAccess(begin, end, cpu::Access::None);
}

void Arena::give(uintptr_t start, size_t bytes) {
  if (hostAccess != cpu::Access::None)
    setHostAccess(start, start + bytes, hostAccess);
  freeList.give(start - gapFor(bytes) - reinterpret_cast<uintptr_t>(view.data()),
                roundUp(bytes, granule) + (2 * gapFor(bytes)));
}

bool Arena::setHostAccess(uintptr_t begin, uintptr_t end, cpu::Access access) {
  begin &= ~(pageBytes - 1);
  return mprotect(reinterpret_cast<void *>(begin), end - begin, cpu::protectionFor(access)) == 0;
}

bool wasTouchedByHost(uintptr_t page) {
  static const int pageMap = open("/proc/self/pagemap", O_RDONLY | O_CLOEXEC);
  constexpr uint64_t presentOrSwapped = uint64_t{3} << 62;
  uint64_t entry = presentOrSwapped;
  const auto position = static_cast<off_t>(page / pageBytes * sizeof entry);
  return pread(pageMap, &entry, sizeof entry, position) < 0 || (entry & presentOrSwapped) != 0;
}

} // namespace crosslane::check
