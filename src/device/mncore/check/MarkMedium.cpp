#include "device/mncore/check/Marks.h"

#include <algorithm>

namespace crosslane::mncore {

void MarkMedium::reduce(Reduction reduction, std::span<const LongWord *const> terms,
                        std::span<LongWord> result) const {
  for (size_t index = 0; index < result.size(); ++index) {
    Word high = 0;
    Word low = 0;
    for (const LongWord *term : terms) {
      high = std::max<Word>(high, term[index] >> 32);
      low = std::max<Word>(low, term[index]);
    }
    if (reduction.narrows || reduction.precision == Precision::Double)
      high = low = std::max(high, low);
    result[index] = joined(mark::computedFrom(high), mark::computedFrom(low));
  }
}

void MarkMedium::load(const FarPlace &place, std::span<LongWord> data) {
  Medium::load(place, data);
  const Word here = mark::of(site, mark::originOf(place.space));
  for (LongWord &marks : data)
    marks = joined(mark::loaded(marks >> 32, here), mark::loaded(marks, here));
}

void MarkMedium::store(const FarPlace &place, std::span<const LongWord> data) {
  L1bmBlock stored;
  std::ranges::transform(data, stored.begin(), [](LongWord marks) {
    return joined(mark::stored(marks >> 32), mark::stored(marks));
  });
  Medium::store(place, {stored.data(), data.size()});
}

} // namespace crosslane::mncore
