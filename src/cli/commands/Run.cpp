#include "cli/commands/Check.h"
#include "cli/commands/Commands.h"
#include "cli/commands/Program.h"
#include "cli/system/Process.h"

namespace crosslane::cli {

void runProgram(const BuildRequest &request, const Words &arguments) {
  runIfWithinCheck({request, arguments});
  const Program program = prepareProgram({request, arguments});
  if (program.image.empty())
    becomeCommand(program.command);
  becomeImage(program.image, program.command);
}

} // namespace crosslane::cli
