#include "cli/launching/NpyFile.h"

#include "cli/system/Failure.h"
#include "cli/system/Words.h"

#include <charconv>
#include <cstring>
#include <fmt/ranges.h>
#include <unistd.h>

namespace crosslane::cli {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

/// What follows the key, up to one of the letters.
std::string_view valueIn(std::string_view header, std::string_view key, std::string_view ends) {
  const size_t start = header.find(key);
  if (start == std::string_view::npos)
    return {};
  header.remove_prefix(start + key.size());
  return header.substr(0, header.find(ends));
}

std::optional<size_t> countOf(const std::vector<uint64_t> &shape) {
  size_t count = 1;
  for (const uint64_t side : shape)
    if (__builtin_mul_overflow(count, side, &count))
      return std::nullopt;
  return count;
}

} // namespace

std::vector<uint64_t> parseShape(std::string_view text, std::string_view separators) {
  std::vector<uint64_t> shape;
  for (const std::string &side : split(text, separators)) {
    const char *last = std::to_address(side.end());
    const auto [end, error] = std::from_chars(side.data(), last, shape.emplace_back());
    if (error != std::errc() || end != last)
      fail("'{}' is not a size such as 1024 or 64x64", text);
  }
  return shape;
}

NpyArray zeros(const std::string &type, size_t elementBytes, std::vector<uint64_t> shape) {
  const std::optional<size_t> count = countOf(shape);
  const size_t memory = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  if (!count || *count > memory / elementBytes)
    fail("an array of {} does not fit in memory", fmt::join(shape, "x"));
  return {type, fmt::format("'<{}'", type), std::move(shape), elementBytes,
          ArrayBytes(*count * elementBytes)};
}

NpyArray readNpy(const Path &file) {
  const std::string contents = readFile(file);
  const auto require = [&](bool holds, const char *problem) {
    if (!holds)
      fail("'{}' {}", file.native(), problem);
  };
  require(contents.starts_with(magic) && contents.size() >= 12, "is not a .npy file");
  const size_t lengthBytes = contents[magic.size()] == 1 ? 2 : 4;
  uint32_t length = 0;
  std::memcpy(&length, &contents[8], lengthBytes);
  const std::string header = contents.substr(8 + lengthBytes, length);
  const size_t start = 8 + lengthBytes + header.size();
  NpyArray array{.data = ArrayBytes(contents.size() - start)};
  contents.copy(array.data.data(), array.data.size(), start);

  array.description = valueIn(header, "'descr': ", ", 'fortran_order'");
  array.shape = parseShape(valueIn(header, "'shape': (", ")"), ", ");
  require(array.description.size() >= 5 && header.size() == length, "has a damaged header");
  require(array.description.find("'>") == std::string::npos, "is big-endian");
  require(array.description.find("'|O") == std::string::npos, "holds Python objects");
  require(valueIn(header, "'fortran_order': ", ",") == "False",
          "is in Fortran order; save numpy.ascontiguousarray of it");
  const size_t count = countOf(array.shape).value_or(SIZE_MAX);
  if (array.description.starts_with('\'')) {
    array.type = array.description.substr(2, array.description.size() - 3);
    array.elementBytes = parseShape(array.type.substr(1), " ").at(0);
  } else {
    array.elementBytes = count == 0 ? 1 : array.data.size() / count;
    array.type = fmt::format("V{}", array.elementBytes);
  }
  require(array.elementBytes != 0 && array.data.size() / array.elementBytes == count &&
              array.data.size() % array.elementBytes == 0,
          "is not as long as its header says");
  return array;
}

std::string npyFileOf(const NpyArray &array) {
  std::string header =
      fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({}{}), }}", array.description,
                  fmt::join(array.shape, ", "), array.shape.size() == 1 ? "," : "");
  constexpr size_t preamble = 10;
  header.append(63 - ((preamble + header.size()) % 64), ' ') += '\n';
  std::string contents = std::string(magic) + '\1' + '\0' + static_cast<char>(header.size()) +
                         static_cast<char>(header.size() >> 8) + header;
  contents += array.data.view();
  return contents;
}

} // namespace crosslane::cli
