// Which words were never written. A mark travels with each word, through transfers and arithmetic,
// and is judged only where data leaves the chip. So unused lanes and padding raise no alarm.
#pragma once

#include "device/mncore/run/Medium.h"

namespace crosslane::mncore {

/// Zero for a word that was written. Otherwise it tells which statement first read the word, from
/// which memory, and whether anything has been computed from it. The larger of two marks wins.
namespace mark {

/// A Store, a Space or the matrix registers.
enum class Origin : uint8_t {};
constexpr unsigned firstSpace = static_cast<int>(Store::Masks) + 1;
constexpr Origin originOf(Store store) { return static_cast<Origin>(store); }
constexpr Origin originOf(Space space) {
  return static_cast<Origin>(firstSpace + static_cast<int>(space));
}
constexpr auto matrixOrigin = static_cast<Origin>(15);

constexpr Word computedBit = Word{1} << 31;

/// Sites count from one.
constexpr Word of(uint32_t site, Origin origin) { return site << 4 | static_cast<Word>(origin); }
constexpr uint32_t siteOf(Word mark) { return (mark & ~computedBit) >> 4; }
constexpr Origin originIn(Word mark) { return static_cast<Origin>(mark & 15); }
constexpr Word computedFrom(Word mark) { return mark == 0 ? 0 : mark | computedBit; }

/// Memories hold the complement, so that their untouched zeros mean "never written, never read".
constexpr Word stored(Word mark) { return ~mark; }
constexpr Word loaded(Word stored, Word ifUnwritten) { return stored == 0 ? ifUnwritten : ~stored; }

} // namespace mark

/// Moves one statement's marks.
class MarkMedium : public Medium {
public:
  MarkMedium(Machine &marks, uint32_t site) : Medium(marks), site(site) {}

  void reduce(Reduction reduction, std::span<const LongWord *const> terms,
              std::span<LongWord> result) const override;

  const uint32_t site;

protected:
  void load(const FarPlace &place, std::span<LongWord> data) override;
  void store(const FarPlace &place, std::span<const LongWord> data) override;
};

struct L1bPort;

/// Does to the marks in `port` what the step is about to do to the values in `control`.
void followStep(const Step &step, const L1b &control, const L1bPort &port, uint32_t site);

} // namespace crosslane::mncore
