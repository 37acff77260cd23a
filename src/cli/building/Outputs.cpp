#include "cli/building/Outputs.h"

#include "cli/system/Failure.h"

#include <algorithm>

namespace crosslane::cli {

void protectInputs(const std::string &output, const BuildPlan &plan,
                   const std::vector<SourceBuild> &builds) {
  const auto isOutput = [&](const std::string &file) { return isSameFile(file, output); };
  const auto readOutput = [&](const SourceBuild &build) {
    return std::ranges::any_of(build.dependencies, isOutput);
  };
  if (std::ranges::any_of(plan.jobs, isOutput, &SourceJob::path) ||
      std::ranges::any_of(plan.linkArguments, isOutput) || std::ranges::any_of(builds, readOutput))
    fail("refusing to overwrite '{}', which is an input of this build", output);
}

void protectSources(const std::string &output, const BuildPlan &plan,
                    const std::vector<SourceBuild> &builds) {
  protectInputs(output, plan, builds);
  if (hasSourceSuffix(output) && isPresent(output))
    fail("refusing to overwrite the source file '{}'", output);
}

} // namespace crosslane::cli
