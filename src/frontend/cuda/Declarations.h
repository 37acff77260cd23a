#pragma once

#include "frontend/Clang.h"
#include "ir/Signature.h"

namespace crosslane {

struct ParameterDeclaration {
  std::string name;
  std::string typeName;
  SourcePosition where;
  bool pointsToData = false;
  /// The part of the type that the host lays out differently, or nothing.
  std::string unportableType;
  DataShape data;
};

/// What the source says of a function or a variable, and its IR does not.
struct Declaration {
  std::string displayName;
  SourcePosition where;
  bool inSystemHeader = false;
  /// Whether the language hides it from other units, whatever its linkage in the IR.
  bool privateToUnit = false;
  /// Whether a variable is marked `__device__` or `__constant__`, so that the host may name it.
  bool markedForDevice = false;
  bool managed = false;
  /// The part of a variable's type that the host lays out differently, or nothing.
  std::string unportableType;
  bool isKernel = false;
  std::vector<ParameterDeclaration> parameters;
};

/// A symbol that the compiler made up gets the defaults, and its demangled name.
Declaration describe(GeneratedUnit &unit, std::string_view symbol);

} // namespace crosslane
