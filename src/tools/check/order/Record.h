#pragma once

#include <cstdint>

namespace crosslane::check {

/// One access to one word, in 64 bits. Its tick leads to its command and block: see Timeline.
class Record {
public:
  enum class Manner : uint8_t {
    Plain,
    Atomic,
    /// Atomic only among the threads of its block.
    BlockAtomic,
    /// Part of a copy that the block as a whole makes, so not in its thread's order.
    BlockCopy,
  };

  static constexpr unsigned tickBits = 33;
  /// Stands for every site from this one on.
  static constexpr uint32_t unknownSite = (1 << 14) - 1;

  Record() = default;
  /// It has no thread and no bytes yet.
  Record(uint64_t tick, uint32_t site, bool writes, Manner manner)
      : bits(tick << tickShift | uint64_t{site < unknownSite ? site : unknownSite} << siteShift |
             static_cast<uint64_t>(manner) << mannerShift | (writes ? writeBit : 0)) {}

  [[nodiscard]] Record by(uint32_t thread) const {
    return Record(bits | uint64_t{thread} << threadShift);
  }
  [[nodiscard]] Record byLater(uint64_t threads) const {
    return Record(bits + (threads << threadShift));
  }
  /// With a bit for each byte of the word.
  [[nodiscard]] Record on(uint32_t bytes) const { return Record((bits & ~byteBits) | bytes); }

  /// This or the other, with no branch.
  [[nodiscard]] Record unless(bool holds, Record other) const {
    return Record(holds ? other.bits : bits);
  }

  [[nodiscard]] uint64_t tick() const { return bits >> tickShift; }
  [[nodiscard]] uint32_t site() const { return (bits >> siteShift) & unknownSite; }
  [[nodiscard]] uint32_t thread() const { return (bits >> threadShift) & 0x3ff; }
  [[nodiscard]] Manner manner() const { return static_cast<Manner>((bits >> mannerShift) & 3); }
  [[nodiscard]] bool writes() const { return (bits & writeBit) != 0; }
  [[nodiscard]] uint32_t bytes() const { return bits & byteBits; }
  [[nodiscard]] bool isAtomic() const {
    return manner() == Manner::Atomic || manner() == Manner::BlockAtomic;
  }

  [[nodiscard]] bool conflictsWith(Record other) const {
    return (bits & other.bits & byteBits) != 0 && ((bits | other.bits) & writeBit) != 0 &&
           (manner() != Manner::Atomic || other.manner() != Manner::Atomic);
  }
  [[nodiscard]] bool isBefore(uint64_t tick) const { return bits < tick << tickShift; }
  [[nodiscard]] bool hasThreadAndMannerOf(Record other) const {
    return ((bits ^ other.bits) & ((1 << siteShift) - (1 << mannerShift))) == 0;
  }
  /// For two of one block.
  [[nodiscard]] bool isInThreadOrderWith(Record other) const {
    return thread() == other.thread() && manner() != Manner::BlockCopy &&
           other.manner() != Manner::BlockCopy;
  }
  /// Whether both conflict with the same accesses.
  [[nodiscard]] bool isAlike(Record other) const {
    return ((bits ^ other.bits) & ((1 << threadShift) - 1)) == 0;
  }
  /// Whether all that conflicts with the other conflicts with this too.
  [[nodiscard]] bool covers(Record other) const {
    return isAlike(other) || (writes() && !isAtomic() && (other.bytes() & ~bytes()) == 0);
  }

private:
  explicit Record(uint64_t bits) : bits(bits) {}

  static constexpr uint64_t byteBits = 0xf;
  static constexpr uint64_t writeBit = 1 << 4;
  static constexpr unsigned mannerShift = 5;
  static constexpr unsigned threadShift = 7;
  static constexpr unsigned siteShift = 17;
  static constexpr unsigned tickShift = 64 - tickBits;

  uint64_t bits = 0;
};

} // namespace crosslane::check
