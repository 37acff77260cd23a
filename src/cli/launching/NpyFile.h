// NumPy's format for one array.
#pragma once

#include "cli/system/Files.h"

#include <vector>

namespace crosslane::cli {

struct NpyArray {
  /// Such as "f4", or "V12" for structures.
  std::string type;
  /// As the file's header spells the type.
  std::string description;
  std::vector<uint64_t> shape;
  size_t elementBytes = 0;
  std::string data;
};

/// Takes sides with `separator` between them. Throws Failure.
std::vector<uint64_t> parseShape(std::string_view text, std::string_view separators);

/// Throws Failure if it would not fit in memory.
NpyArray zeros(const std::string &type, size_t elementBytes, std::vector<uint64_t> shape);

/// Throws Failure.
NpyArray readNpy(const Path &file);
std::string npyFileOf(const NpyArray &array);

} // namespace crosslane::cli
