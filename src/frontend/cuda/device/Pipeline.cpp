#include "frontend/cuda/device/Pipeline.h"

#include "frontend/cuda/device/Passes.h"
#include "frontend/device/Passes.h"
#include "ir/Verifier.h"

using namespace llvm;

namespace crosslane {
namespace {

const FrontEndStep<CudaUnit> pipeline[] = {
    {"names", collectNameExpressions},
    {"linkage", restoreLinkage},
    {"prune", pruneUnreachable}, // Early: what no kernel reaches may use anything.
    {"tidy", dropTargetDetails},
    {"coordinates", lowerCoordinates},
    {"builtins", lowerBuiltins},
    {"math", lowerMath}, // Makes conversions of lround and its kin.
    {"conversions", saturateConversions},
    {"shifts", clampShifts},
    {"divisions", guardDivisions},
    {"declarations", normaliseOperations},
    {"reject", rejectUnsupported}, // Whatever is still not kernel IR.
    {"undefined", rejectUndefined},
    {"signature", describeUnit},
    {"rename", renamePrivateSymbols}, // Late: declarations are found by Clang's names.
    {"kernels", numberKernels},
};

UnitSignature modesOf(const SourceJob &job, Vendors vendors) {
  return {.dialect = job.language == Language::Hip ? "hip" : "cuda",
          .warpSize = job.warpSize,
          .cudaArch = vendors.cuda ? job.cudaArch : 0,
          .flushDenormals = job.flushDenormals,
          .fastMath = job.fastMath,
          .canonicalNaN = job.language == Language::Cuda,
          .relocatable = job.relocatable};
}

void listLinkage(const Module &module, DeviceCode &code) {
  for (const GlobalValue &symbol : module.global_values()) {
    if (needsAnotherUnit(symbol))
      code.imports.push_back(symbol.getName().str());
    else if (!symbol.isDeclarationForLinker() && !symbol.isDiscardableIfUnused())
      code.exports.push_back(symbol.getName().str());
  }
}

} // namespace

std::optional<DeviceCode> buildDeviceCode(GeneratedUnit &generated, const SourceJob &job,
                                          Vendors vendors) {
  CudaUnit unit(generated, job, modesOf(job, vendors));
  runSteps(pipeline, unit);
  std::string container = unit.seal();
  for (const Problem &warning : unit.warnings)
    generated.warn(warning);
  for (const Problem &problem : unit.problems)
    generated.report(problem);
  if (!unit.problems.empty())
    return std::nullopt;
  DeviceCode code{std::move(container), std::move(unit.symbols)};
  code.loweredNames = std::move(unit.loweredNames);
  if (job.relocatable)
    listLinkage(unit.module, code);
  return code;
}

} // namespace crosslane
