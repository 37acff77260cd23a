// Runs the threads or gangs of one block as fibers, for the kernels that need it: all of the
// reference engine's, and the vector engine's that wait on memory.
#pragma once

#include "compiler/CpuAbi.h"

#include <string_view>

namespace crosslane::cpu {

/// The address of a scheduling service, by its name after abi::servicePrefix; else null.
void *findSchedulingService(std::string_view name);

/// Forgets this host thread's fibers, after a fault has jumped out of one.
void abandonFibers() noexcept;

/// Whether the address lies in a fiber stack of this host thread, or in the guard below one.
bool isOnFiberStack(const void *address) noexcept;

// The device supplies the rest.

/// Called now and then while every thread of the running block waits on something outside it.
void blockIsStalled();

/// Ends the running block, as the `trap` service does when called from `address`.
[[noreturn]] void trapAt(abi::Trap trap, const void *address);

} // namespace crosslane::cpu
