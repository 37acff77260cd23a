#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

/// How far a driver goes. Of two that are asked for, the later here wins.
enum class Goal : uint8_t {
  Executable,
  Run,
  Archive,
  DeviceLink,
  Objects,
  /// A container for each source, for the driver API or HIP's module API to load.
  Containers,
  /// The same, as text.
  Ptx,
  /// Compiles, and writes nothing.
  Diagnostics,
  Preprocessed,
  Dependencies,
  Version,
  Help,
};

/// The Makefile rules that `-M` and its kin ask for.
struct DependencyOptions {
  bool besideOutput = false;
  bool systemHeaders = true;
  bool phonyTargets = false;
  std::string file;
  /// As Make is to read them.
  Words targets;
};

/// A command line of nvcc, hipcc or metal, understood.
struct Invocation {
  BuildRequest request;
  Goal goal = Goal::Executable;
  bool shared = false;
  std::string output;
  std::string outputFolder;
  std::string containerSuffix = "co";
  /// If set, preprocessed text goes to the source's name with this added, and not to stdout.
  std::string preprocessedSuffix;
  DependencyOptions dependencies;
  /// From the latest `-x`.
  std::optional<Language> language;
  /// From `-x metal`.
  bool allAreShaderSources = false;
  Words runArguments;
  bool verbose = false;
  bool dryRun = false;
  unsigned openOptionsFiles = 0;
};

/// Throws Failure, naming any option that is unknown or unsupported.
Invocation parseInvocation(Personality personality, const Words &arguments);

} // namespace crosslane::cli
