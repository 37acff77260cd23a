// Any text is assembled or refused, and the added `nop`s leave no hazard.
#include "device/mncore/vsm/Assembler.h"

namespace crosslane::mncore {

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  std::string mended;
  try {
    mended = withNops({data, size}, "fuzzed.vsm");
  } catch (const AssemblyError &) {
    return 0;
  }
  assemble(mended, "mended.vsm");
  return 0;
}

} // namespace crosslane::mncore
