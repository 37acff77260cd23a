#include "cli/building/Outputs.h"

#include "cli/system/Failure.h"

#include <algorithm>

namespace crosslane::cli {

Words filesReadBy(const std::vector<SourceBuild> &builds) {
  Words files;
  for (const SourceBuild &build : builds)
    append(files, build.dependencies);
  return files;
}

Words filesReadBy(const BuildPlan &plan, const std::vector<SourceBuild> &builds) {
  Words files = filesReadBy(builds);
  append(files, plan.linkArguments);
  for (const SourceJob &job : plan.jobs)
    files.push_back(job.path);
  return files;
}

void protectInputs(const std::string &output, const Words &inputs) {
  if (std::ranges::any_of(inputs, [&](const auto &input) { return isSameFile(input, output); }))
    fail("refusing to overwrite '{}', which is an input of this build", output);
}

void protectSources(const std::string &output, const Words &inputs) {
  protectInputs(output, inputs);
  if (hasSourceSuffix(output) && isPresent(output))
    fail("refusing to overwrite the source file '{}'", output);
}

} // namespace crosslane::cli
