#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace crosslane {

/// The commands that are certain to have ended before some moment: a vector clock. A Monitor sorts
/// commands into chains, in each of which every one waits for the one before.
struct Precedence {
  struct Step {
    uint64_t chain;
    /// The last of the chain's commands that is included. Numbers rise.
    uint64_t command;
  };

  [[nodiscard]] bool includes(const Step &step) const {
    return std::ranges::any_of(steps, [&](const Step &own) {
      return own.chain == step.chain && own.command >= step.command;
    });
  }

  void add(const Step &step) {
    const auto own = std::ranges::find(steps, step.chain, &Step::chain);
    if (own == steps.end())
      steps.push_back(step);
    else
      own->command = std::max(own->command, step.command);
  }

  std::vector<Step> steps;
};

} // namespace crosslane
