// crosslane-mncore-run vsm|binary FILE
//
// Runs VSM text, or a kernel that takes no arguments, on a board of its own.
#include "device/mncore/Board.h"
#include "device/mncore/vsm/Assembler.h"
#include "ir/MnclBinary.h"
#include "runtime/Error.h"
#include "support/Files.h"

#include <cstdio>

using namespace crosslane;

namespace {

void run(bool isBinary, const std::string &file) {
  const std::optional<std::string> contents = tryReadFile(file);
  if (!contents)
    throw std::runtime_error("cannot read '" + file + "'");
  const MnclBinary binary = isBinary ? readMnclBinary(*contents) : MnclBinary{.vsm = *contents};
  const auto program = mncore::assemble(binary.vsm, isBinary ? binary.kernel.file : file);
  mncore::Board().run(*program, {.kernel = binary.kernel.name});
  if (std::fflush(stdout) != 0)
    throw std::runtime_error("cannot write to standard output");
}

} // namespace

int main(int argc, char **argv) {
  try {
    if (argc != 3)
      throw std::runtime_error("this program serves `crosslane run`");
    run(argv[1] == std::string_view("binary"), argv[2]);
    return 0;
  } catch (const mncore::AssemblyError &error) {
    std::fprintf(stderr, "%s\n", error.what());
  } catch (const std::exception &error) {
    reportError(error.what());
  }
  return 1;
}
