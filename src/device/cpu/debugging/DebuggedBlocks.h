// Shows a debugger the blocks that are running, and the threads of each.
#pragma once

#include <string_view>

namespace crosslane::cpu {

/// The address of a service for debuggable kernels, by its name after abi::servicePrefix; else
/// null.
///
///   void debug.block.begin(uint32_t warpSize), void debug.block.end()
///   void debug.thread.begin(abi::DebuggedThread *)     fills the record in
///   void debug.thread.enter(abi::DebuggedThread *)     at the kernel's first statement
///   void debug.thread.end()
void *findDebuggingService(std::string_view name);

/// Tells a debugger why this host thread's block ends early. Safe in a signal handler.
void abandonDebuggedBlock(const char *why) noexcept;

} // namespace crosslane::cpu
