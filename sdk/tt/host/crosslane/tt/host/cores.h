// Cores, rectangles of cores, and sets of rectangles.
#pragma once

#include <crosslane/tt/host/base.h>
#include <optional>
#include <set>
#include <variant>

struct tt_xy_pair {
  constexpr tt_xy_pair() = default;
  constexpr tt_xy_pair(std::size_t x, std::size_t y) : x(x), y(y) {}

  std::string str() const;
  auto operator<=>(const tt_xy_pair &) const = default;

  std::size_t x = 0;
  std::size_t y = 0;
};

namespace tt::tt_metal {

using CoreCoord = tt_xy_pair;
class CoreRangeSet;

/// Both corners belong to it.
class CoreRange {
public:
  /// Goes along each row in turn.
  class CoreIterator {
  public:
    using value_type = CoreCoord;
    using difference_type = std::ptrdiff_t;

    CoreIterator() = default;
    CoreIterator(CoreCoord core, const CoreRange &range)
        : core_(core), left_(range.start_coord.x), right_(range.end_coord.x) {}

    const CoreCoord &operator*() const { return core_; }
    bool operator==(const CoreIterator &) const = default;
    CoreIterator &operator++() {
      core_ = core_.x == right_ ? CoreCoord(left_, core_.y + 1) : CoreCoord(core_.x + 1, core_.y);
      return *this;
    }
    CoreIterator operator++(int) {
      const CoreIterator before = *this;
      ++*this;
      return before;
    }

  private:
    CoreCoord core_;
    std::size_t left_ = 0;
    std::size_t right_ = 0;
  };

  CoreRange(const CoreCoord &core) : start_coord(core), end_coord(core) {}
  CoreRange(const CoreCoord &start, const CoreCoord &end);

  CoreIterator begin() const { return {start_coord, *this}; }
  CoreIterator end() const { return {{start_coord.x, end_coord.y + 1}, *this}; }
  CoreCoord grid_size() const {
    return {end_coord.x - start_coord.x + 1, end_coord.y - start_coord.y + 1};
  }
  std::size_t size() const { return grid_size().x * grid_size().y; }

  std::optional<CoreRange> intersection(const CoreRange &other) const;
  bool intersects(const CoreRange &other) const { return intersection(other).has_value(); }
  bool contains(const CoreCoord &core) const { return intersects(core); }
  bool contains(const CoreRange &other) const { return intersection(other) == other; }
  bool contains(const CoreRangeSet &other) const;
  /// The rectangle that the two fill, if there is one.
  std::optional<CoreRange> merge(const CoreRange &other) const;

  std::string str() const;
  auto operator<=>(const CoreRange &) const = default;

  CoreCoord start_coord;
  CoreCoord end_coord;
};

/// Its rectangles do not overlap.
class CoreRangeSet {
public:
  CoreRangeSet() = default;
  CoreRangeSet(std::vector<CoreRange> ranges);
  CoreRangeSet(const CoreRange &range) : ranges_{range} {}
  CoreRangeSet(std::initializer_list<CoreRange> ranges)
      : CoreRangeSet(std::vector<CoreRange>(ranges)) {}
  CoreRangeSet(const std::set<CoreRange> &ranges);
  CoreRangeSet(const std::vector<CoreCoord> &cores);

  const std::vector<CoreRange> &ranges() const { return ranges_; }
  bool empty() const { return ranges_.empty(); }
  std::size_t size() const { return ranges_.size(); }
  uint32_t num_cores() const;
  CoreRange bounding_box() const;

  CoreRangeSet merge(const CoreRangeSet &other) const;
  CoreRangeSet merge_ranges() const { return merge({}); }
  CoreRangeSet intersection(const CoreRangeSet &other) const;
  CoreRangeSet subtract(const CoreRangeSet &other) const;
  bool intersects(const CoreRangeSet &other) const { return !intersection(other).empty(); }
  bool intersects(const CoreCoord &core) const { return contains(core); }
  bool contains(const CoreRangeSet &other) const { return other.subtract(*this).empty(); }
  bool contains(const CoreCoord &core) const;
  bool core_coord_in_core_ranges(const CoreCoord &core) const { return contains(core); }

  std::string str() const;
  bool operator==(const CoreRangeSet &other) const {
    return contains(other) && other.contains(*this);
  }

private:
  std::vector<CoreRange> ranges_;
};

std::vector<CoreCoord> grid_to_cores(uint32_t count, uint32_t width, uint32_t height,
                                     bool row_wise = false);
std::vector<CoreCoord> grid_to_cores(CoreCoord start, CoreCoord end, bool row_wise = false);
std::vector<CoreCoord> corerange_to_cores(const CoreRangeSet &cores,
                                          std::optional<uint32_t> most = std::nullopt,
                                          bool row_wise = false);

} // namespace tt::tt_metal

using tt::tt_metal::CoreCoord, tt::tt_metal::CoreRange, tt::tt_metal::CoreRangeSet;
using tt::tt_metal::corerange_to_cores, tt::tt_metal::grid_to_cores;

namespace crosslane::metalium {

template <> inline constexpr bool isPrintable<CoreCoord> = true;
template <> inline constexpr bool isPrintable<CoreRange> = true;
template <> inline constexpr bool isPrintable<CoreRangeSet> = true;

/// A parameter that takes cores in any form.
struct Cores {
  Cores(const CoreCoord &core) : set(CoreRange(core)) {}
  Cores(const CoreRange &range) : set(range) {}
  Cores(const CoreRangeSet &set) : set(set) {}
  Cores(const std::set<CoreRange> &ranges) : set(ranges) {}
  template <class... Forms>
  Cores(const std::variant<Forms...> &cores)
      : set(std::visit([](const auto &form) { return Cores(form).set; }, cores)) {}

  CoreRangeSet set;
};

} // namespace crosslane::metalium

template <> struct std::hash<tt_xy_pair> {
  size_t operator()(const tt_xy_pair &core) const noexcept { return core.x << 16 ^ core.y; }
};

template <> struct std::hash<CoreRange> {
  size_t operator()(const CoreRange &range) const noexcept {
    return hash<tt_xy_pair>()(range.start_coord) << 32 ^ hash<tt_xy_pair>()(range.end_coord);
  }
};
