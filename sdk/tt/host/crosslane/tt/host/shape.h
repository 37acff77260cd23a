#pragma once

#include <crosslane/tt/host/base.h>

namespace tt::tt_metal {

class Shape2D {
public:
  constexpr Shape2D(std::size_t height, std::size_t width) : height_(height), width_(width) {}
  constexpr Shape2D(const std::array<uint32_t, 2> &shape) : Shape2D(shape[0], shape[1]) {}

  constexpr std::size_t height() const { return height_; }
  constexpr std::size_t width() const { return width_; }
  bool operator==(const Shape2D &) const = default;

private:
  std::size_t height_;
  std::size_t width_;
};

/// A number for each dimension, outermost first. A negative index counts from the end.
class Shape {
public:
  Shape() = default;
  Shape(std::initializer_list<uint32_t> values) : values_(values) {}
  explicit Shape(ttsl::Span<const uint32_t> values) : values_(values.begin(), values.end()) {}

  std::size_t size() const { return values_.size(); }
  std::size_t rank() const { return size(); }
  std::size_t dims() const { return size(); }
  uint64_t volume() const;
  uint32_t operator[](int index) const { return values_.at(index < 0 ? size() + index : index); }
  uint32_t &operator[](int index) { return values_.at(index < 0 ? size() + index : index); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }
  auto cbegin() const { return begin(); }
  auto cend() const { return end(); }
  ttsl::Span<const uint32_t> view() const { return values_; }

  std::string str() const;
  auto operator<=>(const Shape &) const = default;

private:
  std::vector<uint32_t> values_;
};

} // namespace tt::tt_metal

template <> inline constexpr bool crosslane::metalium::isPrintable<tt::tt_metal::Shape> = true;
