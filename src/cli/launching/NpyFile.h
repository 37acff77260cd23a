// NumPy's format for one array.
#pragma once

#include "cli/system/Files.h"
#include "runtime/Memory.h"

#include <array>
#include <vector>

namespace crosslane::cli {

/// Bytes that start as zeros. They are aligned as a GPU's allocations are, since kernels on the CPU
/// use them in place, and the profiler's counts follow the addresses.
class ArrayBytes {
public:
  explicit ArrayBytes(size_t bytes = 0) : lines((bytes / sizeof(Line)) + 1), bytes(bytes) {}

  [[nodiscard]] char *data() { return lines.front().data(); }
  [[nodiscard]] size_t size() const { return bytes; }
  [[nodiscard]] std::string_view view() const { return {lines.front().data(), bytes}; }

private:
  struct alignas(allocationAlignment) Line : std::array<char, allocationAlignment> {};

  std::vector<Line> lines;
  size_t bytes;
};

struct NpyArray {
  /// Such as "f4", or "V12" for structures.
  std::string type;
  /// As the file's header spells the type.
  std::string description;
  std::vector<uint64_t> shape;
  size_t elementBytes = 0;
  ArrayBytes data;
};

/// Takes sides with any of the separators between them. Throws Failure.
std::vector<uint64_t> parseShape(std::string_view text, std::string_view separators);

/// Throws Failure if it would not fit in memory.
NpyArray zeros(const std::string &type, size_t elementBytes, std::vector<uint64_t> shape);

/// Throws Failure.
NpyArray readNpy(const Path &file);
std::string npyFileOf(const NpyArray &array);

} // namespace crosslane::cli
