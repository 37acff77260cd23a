#include "tools/profile/count/Pattern.h"

#include <algorithm>
#include <bit>

namespace crosslane::profile {

bool Pattern::matches(std::span<const uint64_t> addresses) const {
  if (addresses.size() == 1)
    return distinctAddresses == 1;
  const uint64_t base = addresses[std::countr_zero(lanes)];
  uint64_t difference = 0;
  for (size_t lane = 0; lane < addresses.size(); ++lane)
    difference |= (addresses[lane] - base - offsets[lane]) & isOn[lane];
  return difference == 0;
}

void Pattern::update(std::span<const uint64_t> addresses, uint64_t given, uint32_t width,
                     SeenSet &seen) {
  if (given == lanes && matches(addresses))
    return;
  if (std::exchange(lanes, given) != given)
    for (unsigned lane = 0; lane < isOn.size(); ++lane)
      isOn[lane] = -((lanes >> lane) & 1);
  bytes = width;
  runCount = 0;
  distinctAddresses = 0;
  isAscending = true;
  knownBanks = {};
  seen.clear();
  const auto addressOf = [&](uint64_t rest) {
    return addresses[addresses.size() == 1 ? 0 : std::countr_zero(rest)];
  };
  for (uint64_t rest = lanes; rest != 0; rest &= rest - 1) {
    const auto offset = static_cast<int64_t>(addressOf(rest) - addressOf(lanes));
    offsets[std::countr_zero(rest)] = offset;
    if (!seen.insert(offset))
      continue;
    ++distinctAddresses;
    if (runCount != 0 && runs[runCount - 1].end == offset) {
      runs[runCount - 1].end += bytes;
    } else {
      isAscending &= runCount == 0 || runs[runCount - 1].end < offset;
      runs[runCount++] = {offset, offset + bytes};
    }
  }
}

bool Pattern::isPaired(unsigned distance) const {
  for (unsigned lane = 0; lane < offsets.size(); ++lane)
    if (((offsets[lane] ^ offsets[lane ^ distance]) & isOn[lane] & isOn[lane ^ distance]) != 0)
      return false;
  return true;
}

/// The banks serve 128 bytes at a time, so wide accesses go a half or a quarter of a warp at a
/// time, or twice that if the lanes share their addresses in pairs. Within such a part, the
/// different words of one bank go one after another.
Pattern::Banks Pattern::banks(uint64_t base, SeenSet &seen) {
  Banks &result = knownBanks[base % bankBytes];
  if (result.ideal != 0)
    return result;
  const unsigned words = std::max(bytes / bankBytes, 1U);
  const unsigned part = bankCount / words * (words > 1 && (isPaired(1) || isPaired(2)) ? 2 : 1);
  for (unsigned first = 0; first < offsets.size(); first += part) {
    std::array<uint32_t, bankCount> depths{};
    seen.clear();
    for (uint64_t rest = (lanes >> first) & ((uint64_t{1} << part) - 1); rest != 0;
         rest &= rest - 1) {
      const uint64_t word = (base + offsets[first + std::countr_zero(rest)]) / bankBytes;
      for (unsigned next = seen.insert(word) ? 0 : words; next < words; ++next)
        ++depths[(word + next) % bankCount];
    }
    const uint32_t deepest = std::ranges::max(depths);
    result.wavefronts += deepest;
    result.ideal += deepest != 0 ? 1 : 0;
  }
  return result;
}

CacheModel::CacheModel(const CountSettings &shape)
    : sectorBits(std::countr_zero(shape.lineBytes / sectorBytes)), ways(shape.cacheWays),
      setMask((shape.cacheBytes / shape.lineBytes / ways) - 1),
      tags(shape.cacheBytes / shape.lineBytes) {}

} // namespace crosslane::profile
