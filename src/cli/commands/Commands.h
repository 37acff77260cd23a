// What each command of `crosslane` does. They throw Failure.
#pragma once

#include "cli/building/BuildRequest.h"

namespace crosslane::cli {

/// Makes the programs that we start use the device. An empty name leaves the choice as it is.
void selectDevice(const std::string &name);

[[noreturn]] void runProgram(const BuildRequest &request, const Words &arguments);

struct BuildOutput {
  std::string path;
  bool object = false;
  bool sharedLibrary = false;
};

void buildProgram(BuildRequest request, const BuildOutput &output);

/// Makes the programs that we start find Crosslane as their nvcc, hipcc, runtimes and OpenCL.
void enterEnvironment();

[[noreturn]] void executeInEnvironment(const Words &command);

void printEnvironment();

struct InspectOptions {
  bool kernelIr = false;
  bool assembly = false;
  bool ptx = false;
  /// Only the kernels whose name contains this.
  std::string kernel;
  /// The sizes that a launch would give; empty for code that takes any.
  std::vector<uint32_t> block;
};

/// Whether every kernel could be built.
bool inspect(const BuildRequest &request, const InspectOptions &options);

void listDevices();

/// Of the GPUs in this machine: that one works, or why none does.
std::string describeGpus();

/// Whether all is well.
bool diagnoseInstallation();

} // namespace crosslane::cli
