#pragma once

#include <llvm/Support/Error.h>

namespace llvm {
class Module;
} // namespace llvm

namespace crosslane {

/// The build options that change what a built-in may do.
struct BuiltinModes {
  /// -cl-fast-relaxed-math or -cl-unsafe-math-optimizations: the bounds on float math are looser.
  bool relaxedMath = false;
  /// -cl-fast-relaxed-math or -cl-finite-math-only: no argument is NaN or infinite.
  bool finiteMath = false;
};

/// Defines each of OpenCL C's built-in functions that the module calls. The definitions are
/// internal and always_inline, have no debug information, and call only operations and intrinsics.
/// Other declarations are left alone. The operations' attributes are the caller's to set.
llvm::Error linkBuiltins(llvm::Module &module, const BuiltinModes &modes);

} // namespace crosslane
