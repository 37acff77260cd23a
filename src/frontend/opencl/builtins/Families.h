// The ways to define a built-in. Each emits the body and gives its result (for a void function, its
// last instruction), or emits nothing and gives null if the built-in is not one of its family.
#pragma once

#include "frontend/opencl/builtins/Library.h"

namespace crosslane {

/// A built-in whose body is being written.
struct Builtin {
  Prototype prototype;
  llvm::Type *resultType;
  llvm::SmallVector<llvm::Value *> arguments;
  llvm::IRBuilder<> &builder;
  BuiltinLibrary &library;

  /// Whether there are this many parameters, all numbers, vectors, or pointers to them.
  [[nodiscard]] bool takesNumbers(size_t count) const {
    return arguments.size() == count &&
           all_of(prototype.parameters, std::mem_fn(&ParameterType::isArithmetic));
  }

  /// The same, with no pointers.
  [[nodiscard]] bool takesValues(size_t count) const {
    return takesNumbers(count) &&
           none_of(prototype.parameters, std::mem_fn(&ParameterType::isPointer));
  }
};

/// convert_T, with _sat and the rounding modes.
llvm::Value *defineConversion(Builtin &builtin);

/// vload and vstore, with the half forms.
llvm::Value *defineVectorAccess(Builtin &builtin);

/// isequal and the other tests of real numbers.
llvm::Value *defineRelation(Builtin &builtin);

/// any, all, select, bitselect, shuffle and shuffle2.
llvm::Value *defineSelection(Builtin &builtin);

/// Calls the library's scalar form on each component. A scalar argument serves all components, and
/// a pointer to a vector is stepped.
llvm::Value *defineByComponent(Builtin &builtin);

} // namespace crosslane
