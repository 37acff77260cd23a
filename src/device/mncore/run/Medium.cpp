#include "device/mncore/run/Medium.h"

#include <algorithm>

namespace crosslane::mncore {

Allowed::Allowed(const Window &window, int64_t address, size_t longWords) {
  const auto offsetOf = [&](int64_t edge) {
    return std::clamp<int64_t>(edge, address, address + static_cast<int64_t>(longWords)) - address;
  };
  begin = offsetOf(window.begin);
  end = offsetOf(window.end);
}

/// Moves the place to the allowed part.
Allowed Medium::allow(FarPlace &place, size_t longWords, bool isWrite) {
  const Allowed allowed(place.window, place.address, longWords);
  if (allowed.size() != longWords)
    noteOverrun(place, longWords, isWrite);
  place.address += static_cast<int64_t>(allowed.begin);
  return allowed;
}

void Medium::read(const FarPlace &place, std::span<LongWord> data) {
  FarPlace inside = place;
  const Allowed allowed = allow(inside, data.size(), false);
  if (allowed.size() != data.size())
    std::ranges::fill(data, 0);
  if (allowed.size() != 0)
    load(inside, data.subspan(allowed.begin, allowed.size()));
}

void Medium::write(const FarPlace &place, std::span<const LongWord> data) {
  FarPlace inside = place;
  if (const Allowed allowed = allow(inside, data.size(), true); allowed.size() != 0)
    store(inside, data.subspan(allowed.begin, allowed.size()));
}

void Medium::reduce(Reduction reduction, std::span<const LongWord *const> terms,
                    std::span<LongWord> result) const {
  mncore::reduce(reduction, terms, result);
}

void Medium::load(const FarPlace &place, std::span<LongWord> data) {
  machine.load(place.space, place.unit, place.address, data);
}

void Medium::store(const FarPlace &place, std::span<const LongWord> data) {
  machine.store(place.space, place.unit, place.address, data);
}

} // namespace crosslane::mncore
