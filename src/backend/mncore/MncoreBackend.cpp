#include "backend/mncore/MncoreBackend.h"

#include "backend/mncore/Steps.h"
#include "device/mncore/vsm/Assembler.h"

namespace crosslane::mncl {

std::string generateVsm(const Graph &graph, const std::vector<std::string> &argumentNames) {
  std::vector<Step> steps = selectSteps(graph, findLiveNodes(graph));
  forwardResults(graph, steps); // First: what is only forwarded needs no register.
  steps = allocateRegisters(std::move(steps));
  try {
    return mncore::withNops(spellSteps(graph, steps, argumentNames), "VSM");
  } catch (const mncore::AssemblyError &error) {
    throw Rejection{std::string("the assembler refuses the kernel's code: ") + error.what()};
  }
}

} // namespace crosslane::mncl
