#pragma once

#include "device/mncore/vsm/Program.h"
#include "runtime/Recorder.h"

namespace crosslane::mncore {

/// Adds a run that has just ended to the timeline. A program has no branches, so its steps and
/// bytes are noted only the first time.
void recordRun(Recorder &recorder, const Program &program, const std::string &kernel,
               Recorder::Instant start);

} // namespace crosslane::mncore
