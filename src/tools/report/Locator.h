#pragma once

#include "tools/report/HostStacks.h"
#include "tools/report/KernelTexts.h"

namespace crosslane::reports {

/// What is known of a checked run's files. Paths start from the root.
struct RunFiles {
  /// Holds the log and the saved OpenCL sources.
  Path runFolder;
  /// Where the user gave the command, and the files that it names, as they were spelt.
  Path userFolder;
  std::vector<std::string> given;
  /// Files that may hold the text of an OpenCL program.
  std::vector<Path> inputs;
};

/// Turns the places and stacks of the log into places in the user's code.
class Locator {
public:
  explicit Locator(const RunFiles &run);

  Problem locate(const findings::Finding &finding);
  /// Takes a place and the calls that led to it, and gives the innermost that is the user's.
  Place locate(const std::vector<findings::SourcePlace> &places);

private:
  Place placeOf(const findings::SourcePlace &logged);
  const std::vector<Place> &placesOf(const Stack &stack);

  Path runFolder;
  SourceFiles files;
  KernelTexts kernelTexts;
  std::map<Stack, std::vector<Place>> stacks;
};

} // namespace crosslane::reports
