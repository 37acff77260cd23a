// Each queues the work on the stream, inside Context::use.
#pragma once

#include "device/nvidia/Context.h"

namespace crosslane::nvidia {

/// The driver is done with the host's ordinary memory when this returns, and may wait for that.
void issue(Context &context, StreamHandle stream, const Copy &copy);
void issue(Context &context, StreamHandle stream, const Fill &fill);

} // namespace crosslane::nvidia
