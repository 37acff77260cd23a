// The steps that make a kernel debuggable. They leave any other variant alone.
#pragma once

#include "backend/Kernel.h"

namespace crosslane {

/// Notes the module's variables for describeVariables, before those that the kernel does not use
/// are dropped.
void noteGlobals(Kernel &kernel);

/// Tells a debugger where the variables outside the stack are: the module's, the shared ones, and
/// `threadIdx` with its kin. Needs layOutShared to have run.
void describeVariables(Kernel &kernel);

/// Makes each thread keep its abi::DebuggedThread up to date, so that a debugger can show threads
/// that are not running.
///
///   before:  ...;  thread.barrier();  ...;  return
///   after:   debug.thread.begin(record);  wait for the block's other threads to start
///            ...;  { record.waitingFrame = frame;  thread.barrier() };  ...;  thread.exit()
///
/// A thread ends in a call, so a step off the kernel's end never stops in the scheduler. Needs the
/// entry, and all operations lowered.
void trackThreads(Kernel &kernel);

} // namespace crosslane
