#pragma once

#include "device/cpu/memory/Mapping.h"

#include <sys/mman.h>
#include <vector>

namespace crosslane::check {

/// Plain values that start as zeros. A large array takes memory only where it is written.
template <typename Value> class ZeroedArray {
public:
  ZeroedArray() = default;
  explicit ZeroedArray(size_t count) {
    constexpr size_t largeBytes = size_t{256} << 10;
    constexpr size_t populatedBytes = size_t{4} << 20;
    if (count * sizeof(Value) < largeBytes) {
      small.resize(count);
      first = small.data();
    } else {
      large = cpu::Mapping(count * sizeof(Value), cpu::Access::ReadWrite, 0);
      first = reinterpret_cast<Value *>(large.data());
      // Else each page faults twice: when it is read, and when it is written.
      if (large.size() <= populatedBytes)
        madvise(large.data(), large.size(), MADV_POPULATE_WRITE);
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
