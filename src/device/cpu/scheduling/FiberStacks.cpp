#include "device/cpu/scheduling/FiberStacks.h"

#include "compiler/DebugAbi.h"

#include <algorithm>
#include <atomic>
#include <sys/mman.h>

namespace crosslane::cpu {
namespace {

constexpr size_t guardBytes = 65536;
constexpr size_t colourBytes = 320;
constexpr size_t colours = 128;
constexpr size_t mappingBytes = guardBytes + FiberStacks::stackBytes + colours * colourBytes;
static_assert(mappingBytes <= abi::debuggedThreadOffset);

// A guard splits a mapping in two, and Linux allows a process 65,530 mappings.
std::atomic<int> guardsLeft = 20000;

/// Tops are staggered, or the hot end of every stack would share a few cache sets.
std::byte *topOf(std::byte *mapping, size_t index) {
  return mapping + mappingBytes - index % colours * colourBytes;
}

std::byte *map(size_t bytes) {
  void *mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (mapping == MAP_FAILED)
    return nullptr;
  madvise(mapping, bytes, MADV_NOHUGEPAGE);
  return static_cast<std::byte *>(mapping);
}

std::byte *mapSpan() {
  constexpr size_t bytes = abi::debugSpanBytes;
  std::byte *wide = map(2 * bytes);
  if (!wide)
    return nullptr;
  const size_t before = -reinterpret_cast<uintptr_t>(wide) % bytes;
  if (before != 0)
    munmap(wide, before);
  munmap(wide + before + bytes, bytes - before);
  return wide + before;
}

} // namespace

void FiberStacks::unmapAll() {
  for (std::byte *mapping : mappings)
    munmap(mapping, usesSpans ? abi::debugSpanBytes : mappingBytes);
  guardsLeft += static_cast<int>(mappings.size());
  mappings.clear();
  available.clear();
}

void FiberStacks::useSpans() {
  if (!usesSpans)
    unmapAll();
  usesSpans = true;
}

std::byte *FiberStacks::acquire() {
  if (!available.empty()) {
    std::byte *top = available.back();
    available.pop_back();
    return top;
  }
  std::byte *mapping = usesSpans ? mapSpan() : map(mappingBytes);
  if (!mapping)
    return nullptr;
  if (guardsLeft-- > 0)
    mprotect(mapping, guardBytes, PROT_NONE);
  mappings.push_back(mapping);
  available.reserve(mappings.capacity());
  return topOf(mappings.back(), mappings.size() - 1);
}

void FiberStacks::releaseAll() noexcept {
  available.clear();
  for (size_t index = 0; index < mappings.size(); ++index)
    available.push_back(topOf(mappings[index], index));
}

bool FiberStacks::contains(const void *address) const noexcept {
  return std::ranges::any_of(mappings, [&](const std::byte *mapping) {
    return address >= mapping && address < mapping + mappingBytes;
  });
}

} // namespace crosslane::cpu
