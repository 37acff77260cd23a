#pragma once

#include <array>
#include <csignal>
#include <cstdint>
#include <functional>

namespace crosslane {

/// The signals that a bad instruction raises in its own thread.
constexpr std::array faultSignals = {SIGSEGV, SIGBUS, SIGILL, SIGFPE};

/// Of the mask that the process had when it loaded us: OpenMP may pin the calling thread later.
uint32_t coresInAffinityMask();

/// Starts a thread that may run on all of those cores, and receives no signal but the faults.
bool startDetachedThread(void (*body)()) noexcept;

/// Runs `body` to its end on a stack with room for a compiler's recursion, and throws what it does.
void runWithLargeStack(const std::function<void()> &body);

/// If this thread does, a fault in it would end the process whatever handler is installed.
bool blocksFaultSignals();

} // namespace crosslane
