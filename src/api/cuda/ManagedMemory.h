#pragma once

#include "runtime/Memory.h"

namespace crosslane::cuda {

/// Call it when memory is freed, so that the next allocation there starts without advice.
void forgetAdvice(const Allocation &allocation);

void resetAdvice();

} // namespace crosslane::cuda
