#pragma once

#include <cstddef>
#include <vector>

namespace crosslane::cpu {

/// One host thread's pool of stacks for fibers.
class FiberStacks {
public:
  /// Twice the private memory that a GPU allows a thread. Only touched pages cost anything.
  static constexpr size_t stackBytes = size_t{1} << 20;

  FiberStacks() = default;
  FiberStacks(const FiberStacks &) = delete;
  FiberStacks &operator=(const FiberStacks &) = delete;
  ~FiberStacks() { unmapAll(); }

  /// Puts each stack at the start of an aligned span of abi::debugSpanBytes. None may be in use.
  void useSpans();

  /// The top of a stack that is not in use. Null if the process is out of address space.
  std::byte *acquire();
  void release(std::byte *top) { available.push_back(top); }
  void releaseAll() noexcept;
  bool contains(const void *address) const noexcept;

private:
  void unmapAll();

  bool usesSpans = false;
  std::vector<std::byte *> mappings;
  std::vector<std::byte *> available;
};

} // namespace crosslane::cpu
