#pragma once

namespace crosslane::cuda {

void resetEvents();

} // namespace crosslane::cuda
