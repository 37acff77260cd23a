#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace crosslane {

/// A parameter's type, without qualifiers and address spaces.
struct ParameterType {
  /// As C spells it, such as "unsigned int", or Clang's name for an opaque type.
  std::string element;
  unsigned components = 1;
  bool isPointer = false;

  /// Whether the element is an integer or a real number.
  [[nodiscard]] bool isArithmetic() const { return elementBytes() != 0; }
  [[nodiscard]] bool isSigned() const { return !element.starts_with("unsigned"); }
  [[nodiscard]] unsigned elementBytes() const;
  /// The size of the value, or of what the pointer points to.
  [[nodiscard]] unsigned bytes() const;

  bool operator==(const ParameterType &) const = default;
};

/// What a mangled name tells of a function, and the function's LLVM type does not.
struct Prototype {
  /// Without namespaces, classes and template arguments.
  std::string name;
  llvm::SmallVector<ParameterType, 4> parameters;
};

/// Nothing if the symbol is not a function's mangled name.
std::optional<Prototype> demanglePrototype(llvm::StringRef symbol);

} // namespace crosslane
