#include "cli/commands/CommandLine.h"
#include "cli/commands/Debug.h"
#include "cli/drivers/Driver.h"
#include "cli/drivers/Hipconfig.h"
#include "cli/drivers/Mnclc.h"
#include "cli/drivers/Xcrun.h"
#include "cli/system/Failure.h"

#include <cstdio>

using namespace crosslane::cli;

namespace {

/// One executable serves under several names.
int dispatch(const Path &program, const Words &arguments) {
  if (program.filename() == "nvcc")
    return runDriver(Personality::Nvcc, arguments);
  if (program.filename() == "hipcc" || program.filename() == "amdclang++")
    return runDriver(Personality::Hipcc, arguments);
  if (program.filename() == "rocm_agent_enumerator")
    return runAgentEnumerator();
  if (program.filename() == "hipconfig")
    return runHipconfig(arguments);
  if (program.filename() == "mnclc")
    return runMnclc(arguments);
  if (program.filename() == "xcrun")
    return runXcrun(arguments);
  if (const auto status = runXcrunTool(program.filename().native(), arguments))
    return *status;
  if (program.filename() == "cuda-gdb")
    runCudaGdb(arguments);
  return runCommandLine(arguments);
}

} // namespace

int main(int argc, char **argv) {
  try {
    const int status = dispatch(argv[0], {argv + 1, argv + argc});
    if (std::fflush(stdout) != 0)
      fail("cannot write to standard output");
    return status;
  } catch (const Failure &failure) {
    report("error", failure.what());
    return failure.status;
  } catch (const std::exception &error) {
    report("error", error.what());
    return 1;
  }
}
