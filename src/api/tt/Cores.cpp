#include "api/tt/Mistakes.h"

#include <crosslane/tt/host/work_split.h>
#include <fmt/format.h>

using crosslane::metalium::reject;

std::string tt_xy_pair::str() const { return fmt::format("(x={},y={})", x, y); }

namespace tt::tt_metal {
namespace {

CoreRange hullOf(const CoreRange &a, const CoreRange &b) {
  return {{std::min(a.start_coord.x, b.start_coord.x), std::min(a.start_coord.y, b.start_coord.y)},
          {std::max(a.end_coord.x, b.end_coord.x), std::max(a.end_coord.y, b.end_coord.y)}};
}

/// Adds the rectangles above, beside and below the hole.
void addRemainder(std::vector<CoreRange> &pieces, const CoreRange &whole, const CoreRange &hole) {
  const auto [left, top] = whole.start_coord;
  const auto [right, bottom] = whole.end_coord;
  const auto &[first, last] = hole;
  if (first.y > top)
    pieces.emplace_back(whole.start_coord, CoreCoord(right, first.y - 1));
  if (first.x > left)
    pieces.emplace_back(CoreCoord(left, first.y), CoreCoord(first.x - 1, last.y));
  if (last.x < right)
    pieces.emplace_back(CoreCoord(last.x + 1, first.y), CoreCoord(right, last.y));
  if (last.y < bottom)
    pieces.emplace_back(CoreCoord(left, last.y + 1), whole.end_coord);
}

/// Joins neighbours in the list, so cores in the order of a walk keep that order.
std::vector<CoreRange> joinNeighbours(const std::vector<CoreRange> &ranges) {
  std::vector<CoreRange> joined;
  for (const CoreRange &range : ranges)
    if (const auto both = joined.empty() ? std::nullopt : joined.back().merge(range))
      joined.back() = *both;
    else
      joined.push_back(range);
  return joined;
}

/// First into lines, then into rectangles.
CoreRangeSet rectanglesOf(std::span<const CoreCoord> cores, bool rowWise) {
  std::vector<CoreRange> lines;
  for (const CoreCoord &core : cores) {
    const CoreCoord before =
        rowWise ? CoreCoord(core.x - 1, core.y) : CoreCoord(core.x, core.y - 1);
    if (!lines.empty() && lines.back().end_coord == before)
      lines.back().end_coord = core;
    else
      lines.emplace_back(core);
  }
  return joinNeighbours(lines);
}

CoreRange wholeGrid(CoreCoord size) {
  if (size.x == 0 || size.y == 0)
    reject("a grid of {} by {} has no cores", size.x, size.y);
  return {{0, 0}, {size.x - 1, size.y - 1}};
}

} // namespace

CoreRange::CoreRange(const CoreCoord &start, const CoreCoord &end)
    : start_coord(start), end_coord(end) {
  if (end.x < start.x || end.y < start.y)
    reject("a CoreRange cannot start at {} and end at {}", start, end);
}

std::optional<CoreRange> CoreRange::intersection(const CoreRange &other) const {
  const CoreCoord start(std::max(start_coord.x, other.start_coord.x),
                        std::max(start_coord.y, other.start_coord.y));
  const CoreCoord last(std::min(end_coord.x, other.end_coord.x),
                       std::min(end_coord.y, other.end_coord.y));
  if (start.x > last.x || start.y > last.y)
    return std::nullopt;
  return CoreRange(start, last);
}

bool CoreRange::contains(const CoreRangeSet &other) const {
  return other.empty() || contains(other.bounding_box());
}

std::optional<CoreRange> CoreRange::merge(const CoreRange &other) const {
  const auto shared = intersection(other);
  const CoreRange hull = hullOf(*this, other);
  if (hull.size() != size() + other.size() - (shared ? shared->size() : 0))
    return std::nullopt;
  return hull;
}

std::string CoreRange::str() const { return fmt::format("[{} - {}]", start_coord, end_coord); }

CoreRangeSet::CoreRangeSet(std::vector<CoreRange> ranges) : ranges_(std::move(ranges)) {
  for (auto range = ranges_.begin(); range != ranges_.end(); ++range)
    for (auto earlier = ranges_.begin(); earlier != range; ++earlier)
      if (earlier->intersects(*range))
        reject("a CoreRangeSet cannot hold both {} and {}, which overlap", *earlier, *range);
}

CoreRangeSet::CoreRangeSet(const std::set<CoreRange> &ranges)
    : CoreRangeSet(std::vector(ranges.begin(), ranges.end())) {}

CoreRangeSet::CoreRangeSet(const std::vector<CoreCoord> &cores)
    : CoreRangeSet(std::vector<CoreRange>(cores.begin(), cores.end())) {}

uint32_t CoreRangeSet::num_cores() const {
  uint32_t count = 0;
  for (const CoreRange &range : ranges_)
    count += range.size();
  return count;
}

CoreRange CoreRangeSet::bounding_box() const {
  if (empty())
    reject("an empty CoreRangeSet has no bounding box");
  CoreRange box = ranges_.front();
  for (const CoreRange &range : ranges_)
    box = hullOf(box, range);
  return box;
}

CoreRangeSet CoreRangeSet::merge(const CoreRangeSet &other) const {
  std::vector<CoreCoord> cores = corerange_to_cores(*this);
  std::ranges::copy(corerange_to_cores(other.subtract(*this)), std::back_inserter(cores));
  std::ranges::sort(cores, {}, [](const CoreCoord &core) { return std::pair(core.y, core.x); });
  return rectanglesOf(cores, /*rowWise=*/true);
}

CoreRangeSet CoreRangeSet::intersection(const CoreRangeSet &other) const {
  CoreRangeSet shared;
  for (const CoreRange &ours : ranges_)
    for (const CoreRange &theirs : other.ranges_)
      if (const auto both = ours.intersection(theirs))
        shared.ranges_.push_back(*both);
  return shared;
}

CoreRangeSet CoreRangeSet::subtract(const CoreRangeSet &other) const {
  CoreRangeSet rest = *this;
  for (const CoreRange &removed : other.ranges_)
    for (const CoreRange &piece : std::exchange(rest.ranges_, {}))
      if (const auto hole = piece.intersection(removed))
        addRemainder(rest.ranges_, piece, *hole);
      else
        rest.ranges_.push_back(piece);
  return rest;
}

bool CoreRangeSet::contains(const CoreCoord &core) const {
  return std::ranges::any_of(ranges_, [&](const CoreRange &range) { return range.contains(core); });
}

std::string CoreRangeSet::str() const { return fmt::format("{{{}}}", fmt::join(ranges_, ", ")); }

std::vector<CoreCoord> grid_to_cores(CoreCoord start, CoreCoord end, bool row_wise) {
  const CoreRange range(start, end);
  if (range.grid_size().x > UINT8_MAX || range.grid_size().y > UINT8_MAX)
    reject("no chip has the cores {}", range);
  std::vector<CoreCoord> cores;
  for (const CoreCoord &core : range)
    cores.push_back(core);
  if (!row_wise)
    std::ranges::sort(cores);
  return cores;
}

std::vector<CoreCoord> grid_to_cores(uint32_t count, uint32_t width, uint32_t height,
                                     bool row_wise) {
  if (count > uint64_t{width} * height)
    reject("a grid of {} by {} has fewer than {} cores", width, height, count);
  return corerange_to_cores(wholeGrid({width, height}), count, row_wise);
}

std::vector<CoreCoord> corerange_to_cores(const CoreRangeSet &cores, std::optional<uint32_t> most,
                                          bool row_wise) {
  std::vector<CoreCoord> all;
  for (const CoreRange &range : cores.ranges())
    std::ranges::copy(grid_to_cores(range.start_coord, range.end_coord, row_wise),
                      std::back_inserter(all));
  all.resize(std::min<size_t>(all.size(), most.value_or(all.size())));
  return all;
}

CoreRangeSet num_cores_to_corerangeset(CoreCoord start, uint32_t count, CoreCoord grid,
                                       bool row_wise) {
  const auto cores = corerange_to_cores(wholeGrid(grid), std::nullopt, row_wise);
  const std::span rest(std::ranges::find(cores, start), cores.end());
  if (count > rest.size())
    reject("a grid of {} by {} has fewer than {} cores from {} on", grid.x, grid.y, count, start);
  return rectanglesOf(rest.first(count), row_wise);
}

WorkSplit split_work_to_cores(CoreCoord grid, uint32_t units, bool row_wise) {
  return split_work_to_cores(CoreRangeSet(wholeGrid(grid)), units, row_wise);
}

WorkSplit split_work_to_cores(const CoreRangeSet &cores, uint32_t units, bool row_wise) {
  const std::vector<CoreCoord> used = corerange_to_cores(cores, units, row_wise);
  const auto count = static_cast<uint32_t>(used.size());
  if (units == 0)
    return {};
  if (count == 0)
    reject("{} units of work cannot be split among no cores", units);
  const uint32_t busier = units % count == 0 ? count : units % count;
  return {count,
          rectanglesOf(used, row_wise),
          rectanglesOf(std::span(used).first(busier), row_wise),
          rectanglesOf(std::span(used).subspan(busier), row_wise),
          div_up(units, count),
          busier == count ? 0 : units / count};
}

int find_max_divisor(uint32_t value, uint32_t most) {
  while (most > 1 && (value % most != 0 || most == 5 || most == 7))
    --most;
  return std::max(most, 1U);
}

int find_max_block_size(uint32_t value, uint32_t most) {
  while (most > 1 && value % most != 0)
    --most;
  return std::max(most, 1U);
}

} // namespace tt::tt_metal
