#pragma once

namespace crosslane::cpu {

/// Makes a bad instruction in a kernel end its block, not the process. Any other fault goes to the
/// handler that was there before. Only the first call does anything.
void installFaultHandler();

/// Whether it has dealt with a fault on a protected page, so that the instruction can run again.
using FaultFilter = bool (*)(const void *address, bool writes, const void *instruction);

/// Installs the handler, which then asks the filter first.
void filterFaults(FaultFilter filter);

/// It does not return if the fault is in code that it runs.
using FaultCatcher = void (*)(int signal, const void *address, const void *instruction);

/// Installs the handler, for a device that runs kernels in its own way.
void catchFaults(FaultCatcher catcher);

} // namespace crosslane::cpu
