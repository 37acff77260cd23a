#include "api/metal/base/DataTypes.h"

#include <algorithm>
#include <bit>
#include <crosslane/metal.h>
#include <vector>

namespace crosslane::metal {
namespace {

/// Each scalar's vectors have the next three numbers.
std::vector<DataType> listTypes() {
  const DataType scalars[] = {
#define CMTL_SCALAR(Name, number, name, bytes) {number, name, bytes},
#include <crosslane/metal/scalar_types.def>
  };
  std::vector<DataType> types;
  for (const DataType &scalar : scalars) {
    types.push_back(scalar);
    for (size_t lanes = 2; lanes <= 4; ++lanes)
      types.push_back({scalar.number + lanes - 1, scalar.name + std::to_string(lanes),
                       scalar.bytes * std::bit_ceil(lanes)});
  }
  return types;
}

const DataType *find(const auto &key, auto field) {
  static const auto &types = *new std::vector(listTypes());
  const auto found =
      std::ranges::find_if(types, [&](const DataType &type) { return type.*field == key; });
  return found != types.end() ? &*found : nullptr;
}

} // namespace

const DataType *findDataType(size_t number) { return find(number, &DataType::number); }

const DataType *findDataType(std::string_view name) { return find(name, &DataType::name); }

} // namespace crosslane::metal

size_t cmtlDataTypeSize(size_t dataType) {
  const auto *type = crosslane::metal::findDataType(dataType);
  return type ? type->bytes : 0;
}
