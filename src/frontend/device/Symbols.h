// What a unit's functions and variables reach, and the room that they take.
#pragma once

#include "frontend/device/DeviceUnit.h"

#include <llvm/ADT/SetVector.h>

namespace crosslane {

using SymbolSet = llvm::SetVector<llvm::GlobalValue *>;

/// The roots, and all that their bodies and initialisers name, directly or not.
SymbolSet reachableFrom(llvm::ArrayRef<llvm::GlobalValue *> roots);

/// The same for one kernel, with all that it might call through a pointer.
SymbolSet reachableWhenRunning(llvm::Function &kernel);

/// Erases what no root reaches. Only the module's own definitions are offered as roots.
void keepReachable(llvm::Module &module,
                   llvm::function_ref<bool(const llvm::GlobalValue &)> isRoot);

uint64_t staticSharedBytes(const SymbolSet &symbols);

/// Gives the kernel's arguments their places in the launch's buffer, and reports too large a one.
void layOutArguments(DeviceUnit &unit, const llvm::Function &function, KernelSignature &kernel);

/// One outside shared memory that a kernel may change.
bool isProgramVariable(const llvm::GlobalValue &symbol);

/// Its kind follows from its address space.
GlobalSignature describeGlobal(const llvm::GlobalVariable &variable);

} // namespace crosslane
