#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace crosslane::differential {

/// SplitMix64. The standard's distributions differ between libraries, and a seed must not.
class Random {
public:
  /// Streams of one seed are independent of each other.
  enum class Stream : uint8_t { Setup, Kernel, Memory };

  Random(uint64_t seed, Stream stream) : state(seed * 4 + static_cast<uint64_t>(stream)) {
    state = bits();
  }

  uint64_t bits() {
    uint64_t x = state += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

  uint32_t below(uint64_t bound) { return static_cast<uint32_t>(bits() % bound); }
  uint32_t between(uint32_t least, uint32_t most) { return least + below(most - least + 1); }
  bool percent(uint32_t chance) { return below(100) < chance; }

  template <typename Range> auto pick(const Range &range) {
    return std::begin(range)[below(std::size(range))];
  }
  template <typename T> T pick(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }

private:
  uint64_t state;
};

} // namespace crosslane::differential
