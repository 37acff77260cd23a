#pragma once

#include "differential/generator/Setup.h"
#include "differential/generator/Syntax.h"

namespace crosslane::differential {

/// A random `extern "C"` kernel named `kernel`, with all that it uses. Launched as the setup says,
/// or with fewer blocks, it has no race and no undefined behaviour, and leaves the same bits in its
/// buffers on any engine that keeps to docs/kernel-ir.md and runs warps in lockstep. Each thread
/// writes a digest of what it did to `result`.
Node generateProgram(const Setup &setup);

} // namespace crosslane::differential
