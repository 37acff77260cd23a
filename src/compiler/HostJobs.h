// Questions about the host code of a user's executable or library.
#pragma once

#include <cstdint>
#include <string>

namespace crosslane {

struct HostLine {
  /// From the root, if the module says where it was built.
  std::string file;
  /// 0 when the module has no line table.
  uint32_t line = 0;
  uint32_t column = 0;
  /// Qualified, without parameters; empty when unknown.
  std::string function;
};

/// What the code after a call does with the integer that the call returned.
enum class ResultUse : uint8_t {
  /// Also when that cannot be told.
  Read,
  Ignored,
  /// Nothing reads it before the function returns, so its own caller may.
  PassedOn,
};

} // namespace crosslane
