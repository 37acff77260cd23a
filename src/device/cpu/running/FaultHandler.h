#pragma once

namespace crosslane::cpu {

/// Makes a bad instruction in a kernel end its block, not the process. Any other fault goes to the
/// handler that was there before. Only the first call does anything.
void installFaultHandler();

} // namespace crosslane::cpu
