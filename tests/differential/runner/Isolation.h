#pragma once

#include "differential/runner/Comparison.h"

#include <optional>

namespace crosslane::differential {

enum class Symptom : uint8_t { Error, Crash, Hang };

struct Failure {
  Stage stage;
  Symptom symptom;
  /// What the process wrote to stderr.
  std::string details;
};

std::string describe(const Failure &failure);

struct Outcome {
  /// So many trials passed, before the one that failed if any did.
  size_t passed = 0;
  /// In so many of those, the threads' results were not all alike.
  size_t varied = 0;
  std::optional<Failure> failure;
};

/// Runs trials of one warp size in a child process, so that no failure harms the caller, which
/// must not have opened a device. A kernel that runs for `patience` seconds has hung.
Outcome runUntilFailure(std::span<const Trial> trials, unsigned patience);

/// Enough trials to share the cost of the headers, and few enough to keep all jobs busy.
constexpr size_t batchSize = 20;

} // namespace crosslane::differential
