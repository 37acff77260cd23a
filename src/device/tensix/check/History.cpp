#include "device/tensix/check/History.h"

namespace crosslane::tensix {
namespace {

/// All of a core's RISCs fit. Of the many cores that read one page of DRAM, a sample does.
constexpr size_t mostReads = 6;

bool races(const Access &earlier, const Access &access, const Clock &known) {
  const auto waitsFor = [](const Access &read, const Access &write) {
    return read.signals && !read.writes() && write.released;
  };
  return earlier.risc && !known.covers(earlier.epoch) &&
         !(earlier.signals && access.signals && earlier.writes() && access.writes()) &&
         !waitsFor(earlier, access) && !waitsFor(access, earlier);
}

void addRead(std::vector<Access> &reads, const Access &access, const Clock &known) {
  std::erase_if(reads, [&](const Access &earlier) {
    const bool isSameActor =
        earlier.epoch.core == access.epoch.core && earlier.epoch.actor == access.epoch.actor;
    return (isSameActor || known.covers(earlier.epoch)) && (earlier.signals || !access.signals);
  });
  if (reads.size() == mostReads)
    reads.pop_back();
  reads.push_back(access);
}

} // namespace

History::Stretches::iterator History::cutAt(const std::byte *place) {
  const auto next = stretches.lower_bound(place);
  if (next == stretches.begin() || std::prev(next)->second.end <= place)
    return next;
  Stretch &straddling = std::prev(next)->second;
  const auto rest = stretches.emplace_hint(next, place, straddling);
  straddling.end = place;
  return rest;
}

void History::add(std::span<const std::byte> bytes, const Access &access, const Clock &known,
                  const OnRace &onRace) {
  if (bytes.empty())
    return;
  const std::byte *end = bytes.data() + bytes.size();
  const auto last = cutAt(end);
  const auto first = cutAt(bytes.data());
  for (const auto &[start, stretch] : std::ranges::subrange(first, last)) {
    if (races(stretch.write, access, known))
      onRace(stretch.write, start);
    for (const Access &read : stretch.reads)
      if (access.writes() && races(read, access, known))
        onRace(read, start);
  }
  if (access.writes()) {
    stretches.emplace_hint(stretches.erase(first, last), bytes.data(), Stretch{end, access});
    return;
  }
  auto next = first;
  for (const std::byte *place = bytes.data(); place != end; place = (next++)->second.end) {
    if (next == last || next->first != place)
      next = stretches.emplace_hint(next, place, Stretch{next == last ? end : next->first});
    addRead(next->second.reads, access, known);
  }
}

Stamp History::releasedAt(const std::byte *place) const {
  const auto next = stretches.upper_bound(place);
  return next != stretches.begin() && std::prev(next)->second.end > place
             ? std::prev(next)->second.write.released
             : nullptr;
}

} // namespace crosslane::tensix
