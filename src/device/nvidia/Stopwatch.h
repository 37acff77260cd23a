#pragma once

#include "device/nvidia/Stream.h"
#include "runtime/Recorder.h"

#include <deque>

namespace crosslane::nvidia {

/// Turns the GPU's times into the host's. Only inside Context::use.
class GpuClock {
public:
  Recorder::Instant instantOf(const Mark &mark, const std::shared_ptr<Context> &context);

private:
  std::optional<Stream> stream;
  std::optional<Mark> reference;
  Recorder::Instant referenceTime;
};

/// Times a queue's commands for the Recorder, by marks around each. Only inside Context::use.
void timeCommand(const std::shared_ptr<Context> &context, StreamHandle stream,
                 const spans::Label &label, uint32_t track, const std::function<void()> &issue);

/// Records the timed commands that have ended.
void collectTimes(const Context &context);

} // namespace crosslane::nvidia
