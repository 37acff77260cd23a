#include "backend/mncore/Steps.h"

#include <llvm/ADT/DenseSet.h>

namespace crosslane::mncl {
namespace {

/// Null unless the step's unit holds the whole of its result, for any input of the next.
const char *forwardedResult(const Graph &graph, const Step &step) {
  if (!step.result || step.result->special || step.isPartial || step.opcode == "fmread")
    return nullptr;
  const Kind kind = graph.nodes[step.node].kind;
  if (kind == Kind::Transfer && step.opcode == "l1bmd")
    return "$lbf";
  return kind == Kind::Mau || kind == Kind::Transfer ? "$mauf" : "$aluf";
}

} // namespace

void forwardResults(const Graph &graph, std::vector<Step> &steps) {
  llvm::DenseSet<Variable> needed;
  for (size_t at = 0; at < steps.size(); ++at) {
    Step &step = steps[at];
    const bool canTake = at != 0 && graph.nodes[step.node].kind != Kind::Print;
    const char *forwarded = canTake ? forwardedResult(graph, steps[at - 1]) : nullptr;
    for (Operand &source : step.sources) {
      if (forwarded && source.variable == steps[at - 1].result->variable &&
          source.cycle == eachCycle && !source.word)
        source.special = forwarded;
      else
        needed.insert(source.variable);
    }
    if (step.isPartial)
      needed.insert(step.result->variable);
  }
  for (Step &step : steps)
    if (forwardedResult(graph, step) && !needed.contains(step.result->variable))
      step.result->special = "$nowrite";
}

} // namespace crosslane::mncl
