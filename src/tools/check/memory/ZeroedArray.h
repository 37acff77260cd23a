#pragma once

#include "device/cpu/memory/Mapping.h"

#include <vector>

namespace crosslane::check {

/// Plain values that start as zeros. A large array takes memory only where it is written.
template <typename Value> class ZeroedArray {
public:
  ZeroedArray() = default;
  explicit ZeroedArray(size_t count) {
    constexpr size_t largeBytes = size_t{256} << 10;
    if (count * sizeof(Value) < largeBytes) {
      small.resize(count);
      first = small.data();
    } else {
      large = cpu::Mapping(count * sizeof(Value), cpu::Access::ReadWrite, 0);
      first = reinterpret_cast<Value *>(large.data());
    }
  }

  /// Null if it was made without a size.
  [[nodiscard]] Value *data() const { return first; }

private:
  std::vector<Value> small;
  cpu::Mapping large;
  Value *first = nullptr;
};

} // namespace crosslane::check
