#include "frontend/cuda/device/Pipeline.h"

#include "frontend/cuda/device/Passes.h"
#include "ir/Container.h"
#include "ir/Verifier.h"

#include <llvm/Bitcode/BitcodeWriter.h>

using namespace llvm;

namespace crosslane {
namespace {

struct Step {
  StringLiteral name;
  void (*run)(DeviceUnit &);
};

constexpr Step pipeline[] = {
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
    {"signature", describeUnit},
    {"rename", renamePrivateSymbols}, // Last: declarations are found by Clang's names.
};

bool shouldDump(StringRef step) {
  const StringRef wanted = std::getenv("CROSSLANE_DUMP");
  return wanted == step || wanted == "all";
}

UnitSignature modesOf(const SourceJob &job, Vendors vendors) {
  return {.dialect = job.language == Language::Hip ? "hip" : "cuda",
          .warpSize = job.warpSize,
          .cudaArch = vendors.cuda ? job.cudaArch : 0,
          .flushDenormals = job.flushDenormals,
          .fastMath = job.fastMath,
          .canonicalNaN = job.language == Language::Cuda,
          .relocatable = job.relocatable};
}

std::string containerOf(const DeviceUnit &unit) {
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(unit.module, stream);
  return writeContainer({unit.signature, bitcode});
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
  DeviceUnit unit{generated, generated.module(), job, modesOf(job, vendors)};
  for (const Step &step : pipeline) {
    step.run(unit);
    if (shouldDump(step.name))
      errs() << "; after " << step.name << "\n" << unit.module;
  }
  if (unit.problems.empty())
    if (Error error = verifyKernelIr(unit.module, unit.signature))
      unit.reject({}, "cannot compile the device code of '" + job.path +
                          "': " + toString(std::move(error)));

  for (const Problem &problem : unit.problems)
    generated.report(problem);
  if (!unit.problems.empty())
    return std::nullopt;
  DeviceCode code{containerOf(unit), std::move(unit.symbols)};
  if (job.relocatable)
    listLinkage(unit.module, code);
  return code;
}

} // namespace crosslane
