// For APIs that pack a kernel's arguments by its signature.
#pragma once

#include "ir/Signature.h"

#include <algorithm>
#include <string_view>

namespace crosslane {

/// As ArgumentSignature::qualifiers spells it.
inline bool hasQualifier(const ArgumentSignature &parameter, std::string_view qualifier) {
  return std::ranges::find(parameter.qualifiers, qualifier) != parameter.qualifiers.end();
}

/// Adds a LocalPointer's bytes to a launch's dynamic shared memory, and gives the argument's value.
inline uint64_t appendLocalMemory(size_t &dynamicSharedBytes, size_t bytes) {
  const uint64_t offset = (dynamicSharedBytes + localPointerAlignment - 1) / localPointerAlignment *
                          localPointerAlignment;
  dynamicSharedBytes = offset + bytes;
  return offset;
}

} // namespace crosslane
