// Memory for what one thread makes for each command and another destroys. With malloc the two
// would sleep on its lock, which takes longer than a small kernel.
#pragma once

#include <cstddef>

namespace crosslane {

/// Like operator new and sized operator delete. Neither waits for another thread.
void *takeBlock(size_t bytes);
void returnBlock(void *block, size_t bytes) noexcept;

template <typename Value> struct Recycling {
  using value_type = Value;

  Recycling() = default;
  template <typename Other> Recycling(const Recycling<Other> & /*other*/) {}

  Value *allocate(size_t count) { return static_cast<Value *>(takeBlock(count * sizeof(Value))); }
  void deallocate(Value *values, size_t count) { returnBlock(values, count * sizeof(Value)); }
  bool operator==(const Recycling &) const = default;
};

} // namespace crosslane
