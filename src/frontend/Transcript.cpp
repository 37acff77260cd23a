#include "frontend/Transcript.h"

namespace crosslane {

SourceBuild summarise(const std::vector<Transcript> &runs, std::string output) {
  SourceBuild build{.succeeded = true};
  std::set<std::string_view> said;
  std::set<std::string_view> read;
  std::set<std::string_view> absent;
  for (const Transcript &run : runs) {
    build.succeeded &= run.succeeded;
    for (const Transcript::Message &message : run.messages)
      if (!said.contains(message.identity))
        build.diagnostics += message.text;
    // Within one run, a repeat is another instance of a template, with other notes.
    for (const Transcript::Message &message : run.messages)
      said.insert(message.identity);
    for (const std::string &path : run.dependencies)
      if (read.insert(path).second)
        build.dependencies.push_back(path);
    absent.insert(run.absentPaths.begin(), run.absentPaths.end());
  }
  build.absentPaths.assign(absent.begin(), absent.end());
  if (build.succeeded)
    build.output = std::move(output);
  return build;
}

std::string errorLine(llvm::Error error) { return "error: " + toString(std::move(error)) + "\n"; }

} // namespace crosslane
