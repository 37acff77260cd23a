#pragma once

#include "tools/check/memory/ZeroedArray.h"

#include <cstring>

namespace crosslane::check {

/// A state for each byte of some memory: whether it has been given a value. States above `set` are
/// unset too; the kernel that writes them knows what else they mean.
class Initialisation {
public:
  static constexpr uint8_t unset = 0;
  static constexpr uint8_t set = 1;

  /// All is set.
  Initialisation() = default;
  Initialisation(size_t bytes, uint8_t state) { reset(bytes, state); }

  void reset(size_t bytes, uint8_t state) {
    if (bytes > capacity)
      states = {};
    size = bytes;
    isWhollySet = state == set;
    if (isWhollySet)
      return;
    if (states.data())
      std::memset(states.data(), unset, size);
    else
      states = ZeroedArray<uint8_t>(capacity = size + 1);
  }

  [[nodiscard]] bool isSet(size_t offset, size_t bytes) const {
    if (isWhollySet)
      return true;
    const uint8_t *first = states.data() + offset;
    uint8_t differences = 0;
    for (size_t index = 0; index < bytes; ++index)
      differences |= first[index] ^ set;
    return differences == 0;
  }

  void markSet(size_t offset, size_t bytes) {
    if (!isWhollySet)
      std::memset(states.data() + offset, set, bytes);
  }

  /// Gives the states' memory back.
  void markWhollySet() {
    isWhollySet = true;
    states = {};
  }

  /// The states from the offset on, to read or to change.
  uint8_t *at(size_t offset) {
    if (isWhollySet) {
      reset(size, unset);
      std::memset(states.data(), set, size);
    }
    return states.data() + offset;
  }

private:
  ZeroedArray<uint8_t> states;
  size_t capacity = 0;
  size_t size = 0;
  bool isWhollySet = true;
};

} // namespace crosslane::check
