// Takes turns among the threads of one block: the reference engine's fibers, and the vector
// engine's rounds of waiting.
#pragma once

#include "compiler/CpuAbi.h"

#include <string_view>

namespace crosslane::cpu {

/// The address of a scheduling service, by its name after abi::servicePrefix; else null.
///
///   void run.threads(BlockContext *, void (*thread)(arguments), warpSize)
///   void thread.enter(position), void thread.leave()   around a call that may stop
///   void thread.step(position)                    keeps the warp's threads in step
///   void thread.access(position, address)         the same, if the address is in shared memory
///   void thread.observe(uint64_t)                 what a volatile or atomic read saw
///   void thread.poll(position)                    ends a trip of a loop with such reads
///   uint32_t thread.barrier(vote)                 gives the number of votes that were not 0
///   uint64_t thread.collective(position, abi::Collective, uint64_t mask, value, lane)
///   void thread.gather()                          waits until the block's threads have all started
///   void thread.exit()                            does not return
///   void waiting(round)                           vector code's lanes still wait after this round
///
/// Positions rise in program order within a function. Untyped parameters are uint32_t.
void *findSchedulingService(std::string_view name);

/// From now on, each of this host thread's fibers has a span of abi::debugSpanBytes to itself.
void useDebuggableStacks();

/// Forgets this host thread's fibers, after a fault has jumped out of one.
void abandonFibers() noexcept;

/// Whether the address lies in a fiber stack of this host thread, or in the guard below one.
bool isOnFiberStack(const void *address) noexcept;

/// Called now and then while every thread of the running block waits on something outside it. The
/// device defines it, and may end the block there.
void blockIsStalled();

/// The device defines this too. It ends the block.
[[noreturn]] void blockLacksStacks();

} // namespace crosslane::cpu
