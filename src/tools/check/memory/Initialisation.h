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
    isAllSet = state == set;
    if (isAllSet)
      return;
    if (states.data())
      std::memset(states.data(), unset, size);
    else
      states = ZeroedArray<uint8_t>(capacity = size + 1);
  }

  /// A quick test, which may give false.
  [[nodiscard]] bool isWhollySet() const { return isAllSet; }

  [[nodiscard]] bool isSet(size_t offset, size_t bytes) const {
    static constexpr uint8_t word[] = {set, set, set, set, set, set, set, set};
    if (isAllSet)
      return true;
    const uint8_t *first = states.data() + offset;
    if (bytes <= sizeof word)
      return std::memcmp(first, word, bytes) == 0;
    return *first == set && std::memcmp(first, first + 1, bytes - 1) == 0;
  }

  void markSet(size_t offset, size_t bytes) {
    if (!isAllSet)
      std::memset(states.data() + offset, set, bytes);
  }

  /// Gives the states' memory back.
  void markWhollySet() {
    isAllSet = true;
    states = {};
  }

  /// The states from the offset on, to read or to change.
  uint8_t *at(size_t offset) {
    if (isAllSet) {
      reset(size, unset);
      std::memset(states.data(), set, size);
    }
    return states.data() + offset;
  }

private:
  ZeroedArray<uint8_t> states;
  size_t capacity = 0;
  size_t size = 0;
  bool isAllSet = true;
};

} // namespace crosslane::check
