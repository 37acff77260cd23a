// MTLDataType's scalars and vectors.
#pragma once

#include <optional>
#include <string>

namespace crosslane::metal {

constexpr size_t textureDataType = 58;
constexpr size_t samplerDataType = 59;
constexpr size_t pointerDataType = 60;

struct DataType {
  size_t number;
  /// As the shading language spells it.
  std::string name;
  /// Its alignment too.
  size_t bytes;
};

/// Null for any other type.
const DataType *findDataType(size_t number);
const DataType *findDataType(std::string_view name);

} // namespace crosslane::metal
