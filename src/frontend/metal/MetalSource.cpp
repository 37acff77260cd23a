#include "frontend/Arguments.h"
#include "frontend/device/Symbols.h"
#include "frontend/metal/KernelDeclarations.h"
#include "frontend/metal/Metal.h"
#include "frontend/metal/MetalDialect.h"
#include "frontend/metal/Passes.h"
#include "ir/Operations.h"
#include "support/Prefix.h"

#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace crosslane {
namespace {

void keepWhatOthersReach(DeviceUnit &unit) {
  for (GlobalObject &object : unit.module.global_objects()) {
    if (object.hasAvailableExternallyLinkage())
      object.setLinkage(GlobalValue::InternalLinkage);
    object.setComdat(nullptr);
  }
  keepReachable(unit.module,
                [](const GlobalValue &symbol) { return !symbol.isDiscardableIfUnused(); });
}

/// SemaHooks.cpp makes `this` restricted in methods for an address space, which it is not.
void forgetRestrictedObjects(DeviceUnit &unit) {
  for (Function &function : unit.module)
    if (function.getName().contains("enable_if"))
      for (Argument &argument : function.args())
        if (!argument.hasStructRetAttr())
          argument.removeAttr(Attribute::NoAlias);
}

/// Has every thread find the variable behind the guard unset.
void openGuard(GlobalVariable &guard) {
  convertUsersOfConstantsToInstructions(&guard);
  SmallVector<User *> users(guard.users());
  while (!users.empty()) {
    auto *user = cast<Instruction>(users.pop_back_val());
    if (isa<AddrSpaceCastInst>(user)) {
      append_range(users, user->users());
      continue;
    }
    if (isa<LoadInst>(user))
      user->replaceAllUsesWith(Constant::getNullValue(user->getType()));
    user->eraseFromParent();
  }
}

void settleVariables(DeviceUnit &unit) {
  for (GlobalVariable &variable : unit.module.globals()) {
    if (variable.getAddressSpace() == SharedSpace && !variable.isDeclaration())
      variable.setInitializer(UndefValue::get(variable.getValueType()));
    StringRef guarded = variable.getName();
    if (!guarded.consume_front("_ZGVZ"))
      continue;
    const GlobalVariable *owner = unit.module.getNamedGlobal(("_ZZ" + guarded).str());
    if (owner && owner->getAddressSpace() == SharedSpace)
      openGuard(variable);
    else // Whichever thread came first would set it.
      unit.reject(unit.userPosition(variable),
                  "a static or constant variable in a function needs a constant initializer");
  }
}

/// A pipeline then loads only the descriptions of what it uses.
void shortenDebugLists(DeviceUnit &unit) {
  for (DICompileUnit *source : unit.module.debug_compile_units()) {
    source->replaceEnumTypes({});
    source->replaceRetainedTypes({});
    source->replaceGlobalVariables({});
    source->replaceImportedEntities({});
  }
}

const FrontEndStep<MetalUnit> pipeline[] = {
    {"annotations", dropAnnotations},
    {"kernels", makeMetalEntryPoints},
    {"constants", listDerivedConstants},
    {"prune", keepWhatOthersReach},
    {"methods", forgetRestrictedObjects},
    {"variables", settleVariables},
    {"tidy", dropTargetDetails},
    {"descriptions", shortenDebugLists},
    {"logging", lowerLogging},
    {"printf", lowerPrintf},
    {"traps", lowerTraps},
    {"shifts", wrapShifts},
    {"bfloat", expandBfloatConversions}, // Before conversions are made intrinsics.
    {"math", lowerMath},
    {"conversions", saturateConversions},
    {"divisions", guardDivisions},
    {"declarations", normaliseOperations},
    {"reject", rejectUnsupported},
    {"signature", describeResources},
};

std::filesystem::path headerDirectory() { return resourceDirectory() / "metal/include"; }

Arguments argumentsFor(const MetalSourceJob &job) {
  Arguments arguments = {
      "-x", "c++", "-std=c++17", "-fdeclspec", "-fno-rtti", "-fgnuc-version=4.2.1",
      "-fno-threadsafe-statics", "-fconvergent-functions", "-fno-builtin", "-nostdsysteminc",
      "-nobuiltininc", "-internal-isystem", headerDirectory().string(), "-include",
      "crosslane/prelude.h", "-ferror-limit", "20",
      // `constant` brings a `const` of its own.
      "-Wno-duplicate-decl-specifier", "-Wno-unknown-pragmas", "-Wno-gcc-compat",
      // Braces around a vector's components convert as parentheses do.
      "-Wno-c++11-narrowing", "-Wno-c++20-extensions", "-Wno-c99-designator", "-D__METAL__=1",
      "-D__METAL_MACOS__=1", "-D__CROSSLANE__=1",
      "-D__METAL_VERSION__=" + std::to_string(job.version), "-U__NVPTX__", "-U__PTX__"};
  append(arguments, deviceCodeArguments());
  if (job.version >= 310)
    arguments.emplace_back("-D__HAVE_BFLOAT__=1");
  if (job.fastMath)
    arguments.emplace_back("-D__FAST_MATH__=1");
  append(arguments, job.arguments);
  return arguments;
}

std::string buildLibrary(GeneratedUnit &generated, const MetalDialect &dialect, bool fastMath) {
  MetalUnit unit(
      generated,
      {.dialect = "metal", .fastMath = fastMath, .allowsMisalignment = true, .relocatable = true});
  for (const clang::VarDecl *variable : dialect.functionConstants)
    unit.signature.constants.push_back(describeFunctionConstant(*variable));
  runSteps(pipeline, unit);
  std::string container = unit.seal();
  for (const Problem &problem : unit.problems)
    generated.report(problem);
  return container;
}

} // namespace

SourceBuild compileMetal(const MetalSourceJob &job) {
  MetalDialect dialect;
  ClangJob clangJob{
      .arguments = argumentsFor(job), .path = job.path, .observer = &dialect, .skipsDriver = true};
  if (job.text)
    clangJob.embeddedFiles.emplace(job.path, *job.text);
  if (job.onlyPreprocesses)
    return preprocess(clangJob);
  return buildSource(
      clangJob, [&](GeneratedUnit &unit) { return buildLibrary(unit, dialect, job.fastMath); });
}

} // namespace crosslane
