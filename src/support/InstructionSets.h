#pragma once

#include <span>
#include <string_view>

namespace crosslane {

/// A level of vector instructions that kernels can be built for.
struct InstructionSet {
  std::string_view name;
  /// The architecture level, in LLVM's spelling.
  std::string_view llvmCpu;
  /// The 32-bit lanes of one register.
  unsigned lanes;
  unsigned vectorRegisters;
  bool hasFusedMultiplyAdd;
  /// Whether masks have registers of their own, and masked stores, gathers and scatters are fast.
  bool hasMaskRegisters;
};

/// The sets that this machine can run, the best first.
std::span<const InstructionSet> hostInstructionSets();

/// Null when no set has the name.
const InstructionSet *findInstructionSet(std::string_view name);

/// Whether this processor's gather instruction beats a load for each lane.
bool hostGathersQuickly();

/// Names the processor's model, for which code is tuned. For cache keys.
unsigned hostProcessorSignature();

} // namespace crosslane
