#pragma once

namespace llvm {
class Module;
}

namespace crosslane {

/// Makes function pointers module-wide numbers, so that a vtable or a stored pointer means the
/// same to every variant of every kernel, and every call has a known callee.
///
///   before:  p = &f;  p(x)
///   after:   p = 16;  switch (p) { case 16: f(x); case 32: g(x); default: trap }
///
/// The cases are the functions of the call's type whose address is taken.
void numberFunctions(llvm::Module &module);

} // namespace crosslane
