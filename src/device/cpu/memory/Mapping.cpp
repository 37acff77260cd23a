#include "device/cpu/memory/Mapping.h"

#include "runtime/Error.h"

#include <memory>
#include <sys/mman.h>

namespace crosslane::cpu {

Mapping::Mapping(size_t bytes, Access access, size_t guardBytes) {
  require(bytes < SIZE_MAX / 2, Fault::OutOfMemory, "out of address space");
  bytes = roundUp(bytes, pageBytes);
  const size_t total = bytes + (2 * guardBytes);
  void *start = mmap(nullptr, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  require(start != MAP_FAILED, Fault::OutOfMemory, "out of address space");

  Mapping mapped;
  mapped.whole = {static_cast<std::byte *>(start), total};
  mapped.usable = mapped.whole.subspan(guardBytes, bytes);
  setAccess(mapped.usable, access);
  *this = std::move(mapped);
}

Mapping &Mapping::operator=(Mapping &&other) noexcept {
  std::swap(whole, other.whole);
  std::swap(usable, other.usable);
  return *this;
}

Mapping::~Mapping() {
  if (!whole.empty())
    munmap(whole.data(), whole.size());
}

int protectionFor(Access access) {
  constexpr int protections[] = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE,
                                 PROT_READ | PROT_EXEC};
  return protections[static_cast<int>(access)];
}

void setAccess(std::span<std::byte> pages, Access access) {
  const int status = mprotect(pages.data(), pages.size(), protectionFor(access));
  require(status == 0, Fault::OutOfMemory, "the system refused to map memory");
}

void discardPages(std::span<std::byte> range) {
  void *start = range.data();
  size_t bytes = range.size();
  if (std::align(pageBytes, pageBytes, start, bytes))
    madvise(start, bytes - (bytes % pageBytes), MADV_DONTNEED);
}

void preferHugePages(std::span<std::byte> pages) {
  madvise(pages.data(), pages.size(), MADV_HUGEPAGE);
}

} // namespace crosslane::cpu
