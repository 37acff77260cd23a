// From kernel IR to a module that LLVM's NVPTX target takes. PtxBackend.cpp has the order.
#pragma once

#include "backend/Linking.h"
#include "compiler/PtxAbi.h"

namespace llvm {
class TargetMachine;
} // namespace llvm

namespace crosslane::ptx {

struct Entry {
  llvm::Function *function;
  const UnitSignature &unit;
  const KernelSignature &signature;
};

struct Program {
  llvm::Module &module;
  const std::vector<UnitSignature> &units;
  const PtxJob &job;
  llvm::TargetMachine &target;
  std::vector<Entry> entries;
  /// Why it cannot be built; empty while it can.
  std::string refusal;
};

/// Leaves the wanted kernels and the host's variables, under their names in PTX, and what they use.
void keepEntries(Program &program);

/// A GPU's constant memory is small, is slow unless a warp reads one word, and cannot be a buffer.
/// So only the variables that the host writes stay there. The rest move to global memory, and
/// pointers to constants become generic.
void flattenConstants(Program &program);

/// Gives each entry the parameters of compiler/PtxAbi.h.
void settleParameters(Program &program);

/// Replaces the math functions that the hardware has, or nearly.
void useHardwareMath(Program &program);

/// Replaces Metal's products of half and bfloat matrices, on a GPU that has them.
void useTensorCores(Program &program);

/// Clang gives `*(float *)(bytes + at)` the alignment of the array `bytes`, which a GPU would
/// access byte by byte. To nvcc, the cast promises a float's.
void alignCasts(Program &program);

/// Links the libraries, and gives every function its modes.
void adoptFunctions(Program &program);

/// Inlines into the entries whatever reads their Geometry or their spilled shared memory.
void inlineEntryState(Program &program);

/// Moves the shared variables of a kernel that has too many to the dynamic part.
void spillShared(Program &program);

/// Gives atomics and fences the scope that hints ask for, and drops all hints.
void narrowScopes(Program &program);

void lowerGeometry(Program &program);
void lowerOperations(Program &program);
void optimise(Program &program);
void avoidFaults(Program &program);

/// LLVM stores a register's low bits straight from it. If it holds a float, the assembler converts
/// the number instead. A mask makes it an integer.
std::string maskNarrowStores(llvm::StringRef text);

/// Its contents are the dynamic shared memory.
llvm::GlobalVariable *dynamicShared(llvm::Module &module);

} // namespace crosslane::ptx
