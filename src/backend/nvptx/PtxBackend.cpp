#include "backend/nvptx/PtxBackend.h"

#include "backend/EmitCode.h"
#include "backend/Pipeline.h"
#include "backend/nvptx/Passes.h"

#include <llvm-c/Target.h>
#include <llvm/IR/Verifier.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace crosslane {
namespace {

using namespace ptx;

constexpr std::pair<StringLiteral, void (*)(Program &)> pipeline[] = {
    {"constants", flattenConstants}, // First: it makes functions anew.
    {"casts", alignCasts},
    {"entries", keepEntries},
    {"parameters", settleParameters},
    {"hardware-math", useHardwareMath}, // Before the library defines those functions.
    {"tensor-cores", useTensorCores},
    {"libraries", adoptFunctions},
    {"inline", inlineEntryState},
    {"spill-shared", spillShared},
    {"scopes", narrowScopes}, // After inlining, which makes the hints constant.
    {"geometry", lowerGeometry},
    {"operations", lowerOperations},
    {"optimise", optimise},
    {"avoid-faults", avoidFaults}, // Last: the optimiser would undo it.
};

/// The driver builds for a later GPU from the PTX of an earlier one.
constexpr uint32_t knownCapabilities[] = {90, 89, 86, 80, 75, oldestCapability};

std::unique_ptr<TargetMachine> createTarget(const Triple &triple, uint32_t capability) {
  static const Target *const target = [&] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    std::string unused;
    return TargetRegistry::lookupTarget(triple, unused);
  }();
  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Standard; // Only llvm.fmuladd.
  const uint32_t known = *find_if(knownCapabilities, [&](uint32_t each) {
    return each <= std::max(capability, oldestCapability);
  });
  return std::unique_ptr<TargetMachine>(
      target->createTargetMachine(triple, "sm_" + std::to_string(known), "+ptx81", options,
                                  std::nullopt, std::nullopt, CodeGenOptLevel::Aggressive));
}

std::string runSteps(Program &program) {
  for (const auto &[name, run] : pipeline) {
    run(program);
    if (!program.refusal.empty())
      return program.refusal;
    if (isDumped(name))
      dump(program.module, "after " + name);
    std::string problems;
    raw_string_ostream stream(problems);
    if ((isDumped(name) || run == lowerOperations) && verifyModule(program.module, &stream))
      return ("internal error: invalid code after step '" + name + "': " + problems).str();
  }
  return "";
}

} // namespace

PtxBuild buildPtx(const PtxJob &job) {
  PtxBuild build;
  LLVMContext context;
  context.setDiscardValueNames(std::getenv("CROSSLANE_DUMP") == nullptr);
  context.setDiagnosticHandlerCallBack(collectError, &build.error);
  Expected<LinkedModule> linked = linkUnits(job.units, context);
  if (!linked)
    return {.error = toString(linked.takeError()) + build.error};
  Module &module = *linked->module;
  const auto target = createTarget(module.getTargetTriple(), job.capability);
  module.setDataLayout(target->createDataLayout());
  Program program{module, linked->units, job, *target};
  const std::string refusal = runSteps(program);
  build.error += refusal;
  if (build.error.empty())
    build.text = maskNarrowStores(emitCode(module, *target, CpuOutput::Assembly));
  return build;
}

} // namespace crosslane
