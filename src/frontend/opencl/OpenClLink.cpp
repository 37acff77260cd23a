#include "frontend/CompilerThreads.h"
#include "frontend/opencl/OpenCl.h"
#include "frontend/opencl/Passes.h"
#include "ir/Container.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace crosslane {
namespace {

const FrontEndStep<DeviceUnit> pipeline[] = {
    {"prune", keepWhatRuns},
    {"undefined", rejectUndefinedSymbols},
    {"signature", describeResources},
};

/// Left to itself, LLVM prints an error and ends the process.
void recordError(const DiagnosticInfo *info, void *program) {
  std::string text;
  raw_string_ostream stream(text);
  DiagnosticPrinterRawOStream printer(stream);
  info->print(printer);
  if (info->getSeverity() == DS_Error)
    static_cast<DeviceUnit *>(program)->reject({}, text);
}

std::string placeOf(const SourcePosition &where) {
  return where.file + ":" + std::to_string(where.line) +
         (where.column != 0 ? ":" + std::to_string(where.column) : "");
}

/// Each unit has named structures of its own.
bool areAlike(const Type *one, const Type *other) {
  if (!isa<StructType, ArrayType, FunctionType>(one) || one->getTypeID() != other->getTypeID())
    return one == other;
  return equal(one->subtypes(), other->subtypes(), areAlike);
}

bool areCalledAlike(const GlobalValue &one, const GlobalValue &other) {
  const auto *first = dyn_cast<Function>(&one);
  const auto *second = dyn_cast<Function>(&other);
  if (!first || !second)
    return !first && !second;
  return areAlike(first->getFunctionType(), second->getFunctionType()) &&
         first->getCallingConv() == second->getCallingConv();
}

/// LLVM would name no line for the one clash, and would not notice the other.
void rejectClash(DeviceUnit &program, const GlobalValue &earlier, const GlobalValue &later) {
  if (earlier.hasLocalLinkage() || later.hasLocalLinkage())
    return;
  const std::string name = "'" + sourceNameOf(later) + "'";
  if (earlier.isStrongDefinitionForLinker() && later.isStrongDefinitionForLinker())
    program.reject(program.positionOf(later), name +
                                                  " is defined twice; another unit defines it at " +
                                                  placeOf(program.positionOf(earlier)));
  else if (!areCalledAlike(earlier, later))
    program.reject(program.userPosition(later.isDeclaration() ? later : earlier),
                   name + " is declared with different types in two units");
}

void addSignature(UnitSignature &whole, Module &module, UnitSignature part) {
  whole.flushDenormals &= part.flushDenormals;
  whole.fastMath &= part.fastMath;
  append_range(whole.kernels, part.kernels);
  // Units that have one file name also give their initialisers one name.
  for (const std::string &name : part.initialisers)
    if (Function *initialiser = module.getFunction(name)) {
      initialiser->setName("initialiser." + Twine(whole.initialisers.size()) + "." + name);
      whole.initialisers.push_back(initialiser->getName().str());
    }
}

/// Throws ContainerError.
void addUnit(DeviceUnit &program, Linker &linker, std::string_view bytes) {
  Container container = readContainer(bytes);
  if (!container.signature.relocatable)
    throw ContainerError("an executable cannot be linked again");
  auto module = parseBitcodeFile({container.bitcode, "unit"}, program.module.getContext());
  if (!module)
    throw ContainerError("cannot read a unit's bitcode: " + toString(module.takeError()));
  addSignature(program.signature, **module, std::move(container.signature));
  for (const GlobalValue &symbol : (*module)->global_values())
    if (const GlobalValue *earlier = program.module.getNamedValue(symbol.getName()))
      rejectClash(program, *earlier, symbol);
  if (program.problems.empty())
    linker.linkInModule(std::move(*module));
}

OpenClBuild link(const std::vector<std::string_view> &units, const BuildOptions &options) {
  LLVMContext context;
  Module module("program", context);
  // The program takes only the liberties that all of its units allow.
  DeviceUnit program(module, {.dialect = "opencl",
                              .flushDenormals = true,
                              .fastMath = true,
                              .allowsMisalignment = true,
                              .relocatable = options.createLibrary,
                              .library = options.createLibrary});
  context.setDiagnosticHandlerCallBack(recordError, &program);
  try {
    Linker linker(module);
    for (const std::string_view unit : units)
      addUnit(program, linker, unit);
  } catch (const ContainerError &error) {
    program.reject({}, error.what());
  }
  if (program.problems.empty())
    runSteps(pipeline, program);

  OpenClBuild build{.container = program.seal()};
  build.outcome = program.problems.empty() ? OpenClOutcome::Succeeded : OpenClOutcome::Failed;
  for (const auto &[where, text] : program.problems)
    build.log += (where.file.empty() ? "" : placeOf(where) + ": ") + "error: " + text + "\n";
  return build;
}

} // namespace

OpenClBuild linkOpenCl(const OpenClLinkJob &job) {
  Expected<BuildOptions> options = parseBuildOptions(job.options, BuildStage::Linking);
  if (!options)
    return {.outcome = OpenClOutcome::BadOptions, .log = errorLine(options.takeError())};
  OpenClBuild build;
  if (Error error = runOnCompilerThreads({[&] { build = link(job.units, *options); }}))
    build.log = errorLine(std::move(error));
  return build;
}

} // namespace crosslane
