#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Splits values of vector type into their components, each of which may then become a vector
/// across threads.
void splitVectors(Kernel &kernel);
void splitVectorsIn(Kernel &kernel, llvm::Function &function);

} // namespace crosslane
