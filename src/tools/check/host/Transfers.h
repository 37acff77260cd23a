// The checks of copies and fills.
#pragma once

#include "tools/check/host/CheckedMemory.h"

#include <variant>

namespace crosslane::check {

using Transfer = std::variant<Copy, Fill>;

/// These take the turn. The first gives the same transfer by addresses that never fault.
Copy inStorage(const Copy &copy);
Fill inStorage(const Fill &fill);

/// Notes what a valid transfer reads and writes, when its turn has come, and ends the operation.
/// `isSeenAtOnce` promises that the host waits for it.
void checkTransfer(CheckedMemory &memory, const std::shared_ptr<Operation> &operation,
                   const Transfer &transfer, bool isSeenAtOnce);

/// Makes it, on this thread.
void makeTransfer(const Transfer &transfer);

} // namespace crosslane::check
