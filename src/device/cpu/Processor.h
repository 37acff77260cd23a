// What differs from one processor architecture to the next. The x86 folder has the definitions.
#pragma once

#include <string>

namespace crosslane::cpu {

std::string processorName();

/// Rounds to nearest and masks all exceptions, whatever the program chose for this thread.
void setKernelFloatingPointMode(bool flushDenormals);

/// The instruction that a signal interrupted, from the handler's third argument.
const void *interruptedInstruction(const void *signalContext);

/// Whether the access that caused a SIGSEGV was a write.
bool faultedOnWrite(const void *signalContext);

} // namespace crosslane::cpu
