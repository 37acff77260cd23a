#pragma once

#include "compiler/SourceJobs.h"

namespace crosslane {

using Arguments = std::vector<std::string>;

inline void append(Arguments &arguments, const Arguments &more) {
  arguments.insert(arguments.end(), more.begin(), more.end());
}

/// Programs were written against the leniency of GCC and older Clangs, and name GCC's warnings.
Arguments lenientArguments();

/// For every run of Clang's driver: `defaults`, which the user's flags may override, those flags,
/// and where our headers are.
Arguments commonArguments(const SourceJob &job, const Arguments &defaults);

/// The same, with the flags of host code.
Arguments hostArguments(const SourceJob &job, const Arguments &defaults);

/// For `clang -cc1`, and a source that has kernels alone.
Arguments deviceCodeArguments();

} // namespace crosslane
