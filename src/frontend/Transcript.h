#pragma once

#include "compiler/SourceJobs.h"

#include <llvm/Support/Error.h>

#include <set>

namespace crosslane {

/// What one run of Clang said, and which files it looked at.
struct Transcript {
  struct Message {
    /// Equal for two runs' reports of the same thing.
    std::string identity;
    /// Ready to print, with its notes.
    std::string text;
  };

  bool succeeded = false;
  std::vector<Message> messages;
  std::vector<std::string> dependencies;
  std::set<std::string> absentPaths;
};

/// The outcome of the runs over one source, with what several of them said or read listed once.
SourceBuild summarise(const std::vector<Transcript> &runs, std::string output);

/// Ready to print, for an error that belongs to no line of a source.
std::string errorLine(llvm::Error error);

} // namespace crosslane
