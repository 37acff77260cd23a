// The steps that the vector and reference pipelines share.
#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Makes `kernel.function` a function of the packed argument buffer, and drops all that it does
/// not reach. Variables become references to the module's one object of globals. Removes what
/// would let LLVM assume a single thread (`noalias`), and the attributes of the source's target.
llvm::Error isolateKernel(Kernel &kernel);

/// Faults, as a GPU does, on an access that is not aligned to its size.
///
///   before:  load float, p + 4 * i
///   after:   check.aligned(p, 3);  load float, p + 4 * i
///
/// Checks the root of the address where the offsets cannot matter, and nothing that is known.
/// In a unit that allows misalignment, it makes sure that such an access works. A watched
/// kernel is left to its watcher.
void checkAlignment(Kernel &kernel);

/// Gives a NaN from single-precision arithmetic the GPU's bits wherever the bits can be seen: at
/// a store, a cast to an integer or a call. Arithmetic that only feeds more of it costs nothing.
/// Needs the math functions to be declarations still.
void canonicaliseNaNs(Kernel &kernel);

/// Makes each `fmuladd` fused or not, so that no later pass or engine chooses differently.
void settleMultiplyAdds(Kernel &kernel);

/// Defines the math and image functions that are called, from the CPU's libraries.
llvm::Error adoptLibraries(Kernel &kernel);

/// Replaces each shared variable with an offset from Op::SharedBase.
void layOutShared(Kernel &kernel);

/// Expresses the thread's indices by Op::ThreadLinear, and the block's size by constants
/// where the variant fixes it.
void lowerIndices(Kernel &kernel);

/// The same for the lane's index.
void lowerLaneIndex(Kernel &kernel);

/// Turns the operations that need no other thread into plain code and calls of services. The
/// entry reads the context that it is passed; other functions ask the device for it.
void lowerOperations(Kernel &kernel);

} // namespace crosslane
