#pragma once

namespace llvm {
class MemIntrinsic;
}

namespace crosslane {

/// Replaces a short copy or fill, or any of a private array, with loads and stores of the
/// elements. Long ones, and those of unknown length, are best left to `memcpy` for each lane.
void expandCopy(llvm::MemIntrinsic &copy);

} // namespace crosslane
