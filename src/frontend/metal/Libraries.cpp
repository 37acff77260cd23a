// Joins libraries, and takes a pipeline's kernel out of one.
#include "frontend/device/Symbols.h"
#include "frontend/metal/FunctionConstants.h"
#include "frontend/metal/Metal.h"
#include "frontend/metal/Passes.h"
#include "ir/Container.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/Linker/Linker.h>

using namespace llvm;

namespace crosslane {
namespace {

Expected<Container> openLibrary(std::string_view bytes) {
  try {
    Container container = readContainer(bytes);
    if (container.signature.dialect != "metal" || !container.signature.relocatable)
      return createStringError("the file holds kernels, but is no Metal library");
    return container;
  } catch (const ContainerError &error) {
    return createStringError(error.what());
  }
}

SourceBuild conclude(DeviceUnit &unit, std::string warnings = "") {
  SourceBuild build{.output = unit.seal(), .diagnostics = std::move(warnings)};
  build.succeeded = unit.problems.empty();
  for (const auto &[where, text] : unit.problems)
    build.diagnostics +=
        (where.line != 0 ? where.file + ":" + std::to_string(where.line) + ": " : "") +
        "error: " + text + "\n";
  return build;
}

SourceBuild outcomeOf(Expected<SourceBuild> build) {
  return build ? std::move(*build) : SourceBuild{.diagnostics = errorLine(build.takeError())};
}

void addSignature(DeviceUnit &whole, const UnitSignature &part) {
  whole.signature.fastMath &= part.fastMath;
  append_range(whole.signature.kernels, part.kernels);
  for (const ConstantSignature &constant : part.constants)
    if (none_of(whole.signature.constants, [&](const ConstantSignature &known) {
          return known.name == constant.name && known.index == constant.index;
        }))
      whole.signature.constants.push_back(constant);
}

/// LLVM would name no line.
void rejectClashes(DeviceUnit &whole, const Module &part) {
  for (const GlobalValue &symbol : part.global_values())
    if (const GlobalValue *earlier = whole.module.getNamedValue(symbol.getName());
        earlier && earlier->hasExternalLinkage() && symbol.hasExternalLinkage() &&
        !earlier->isDeclaration() && !symbol.isDeclaration())
      whole.reject(whole.positionOf(symbol), "'" + sourceNameOf(symbol) + "' is also defined in " +
                                                 whole.positionOf(*earlier).file);
}

Expected<SourceBuild> link(const std::vector<std::string_view> &libraries) {
  LLVMContext context;
  // Left to itself, LLVM prints an error and ends the process.
  context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  Module module("library", context);
  DeviceUnit whole(
      module,
      {.dialect = "metal", .fastMath = true, .allowsMisalignment = true, .relocatable = true});
  Linker linker(module);
  for (const std::string_view bytes : libraries) {
    Expected<Container> library = openLibrary(bytes);
    if (!library)
      return library.takeError();
    if (libraries.size() == 1)
      return SourceBuild{.succeeded = true, .output = std::string(bytes)};
    auto part = parseBitcodeFile({library->bitcode, "library"}, context);
    if (!part)
      return part.takeError();
    addSignature(whole, library->signature);
    rejectClashes(whole, **part);
    if (whole.problems.empty() && linker.linkInModule(std::move(*part)))
      return createStringError("the libraries cannot be linked");
  }
  if (whole.problems.empty())
    describeResources(whole);
  return conclude(whole);
}

/// Reads the bodies of what the kernel reaches, and drops the rest unread.
Error loadReachable(Function &kernel, DerivedConstants &derived) {
  SetVector<GlobalValue *> roots;
  roots.insert(&kernel);
  SymbolSet reached;
  for (bool hasGrown = true; hasGrown;) {
    hasGrown = false;
    reached = reachableFrom(roots.getArrayRef());
    for (GlobalValue *symbol : reached) {
      if (Function *setter = derived.lookup(dyn_cast<GlobalVariable>(symbol)))
        hasGrown |= roots.insert(setter);
      hasGrown |= symbol->isMaterializable();
      if (Error error = symbol->materialize())
        return error;
    }
  }
  derived.remove_if([&](const auto &entry) { return !reached.contains(entry.first); });
  Module &module = *kernel.getParent();
  for (Function &function : module)
    if (!reached.contains(&function))
      function.deleteBody();
  if (Error error = module.materializeAll())
    return error;
  keepReachable(module, [&](const GlobalValue &symbol) { return is_contained(roots, &symbol); });
  return Error::success();
}

/// A library's lists are empty.
void listVariablesForDebugging(Module &module) {
  SmallVector<DIGlobalVariableExpression *> descriptions;
  for (const GlobalVariable &variable : module.globals())
    variable.getDebugInfo(descriptions);
  if (!module.debug_compile_units().empty())
    (*module.debug_compile_units_begin())
        ->replaceGlobalVariables(
            MDTuple::get(module.getContext(), to_vector_of<Metadata *>(descriptions)));
}

Expected<SourceBuild> extract(const MetalPipelineJob &job) {
  Expected<Container> library = openLibrary(job.library);
  if (!library)
    return library.takeError();
  UnitSignature &signature = library->signature;
  llvm::erase_if(signature.kernels,
                 [&](const KernelSignature &each) { return each.name != job.kernel; });
  LLVMContext context;
  auto module = getLazyBitcodeModule({library->bitcode, "library"}, context,
                                     /*ShouldLazyLoadMetadata=*/true, /*IsImporting=*/true);
  if (!module)
    return module.takeError();
  Function *kernel = (*module)->getFunction(job.kernel);
  if (signature.kernels.empty() || !kernel)
    return createStringError("the library has no kernel '" + job.kernel + "'");
  DerivedConstants derived = takeDerivedConstants(**module);
  if (Error error = loadReachable(*kernel, derived))
    return error;

  signature.relocatable = false;
  signature.globals.clear();
  signature.constants.clear();
  DeviceUnit unit(**module, std::move(signature));
  std::string warnings;
  for (const std::string &name : setFunctionConstants(unit, derived, job.constants))
    warnings += "warning: the function constant '" + name + "' has no value, and counts as 0\n";
  keepReachable(unit.module, [](const GlobalValue &symbol) {
    return isa<Function>(symbol) && isKernel(cast<Function>(symbol));
  });
  listVariablesForDebugging(unit.module);
  rejectUndefinedSymbols(unit);
  markUnusedArguments(unit);
  describeResources(unit);
  return conclude(unit, std::move(warnings));
}

} // namespace

SourceBuild linkMetal(const std::vector<std::string_view> &libraries) {
  return outcomeOf(link(libraries));
}

SourceBuild buildMetalPipeline(const MetalPipelineJob &job) { return outcomeOf(extract(job)); }

} // namespace crosslane
