#include "frontend/Arguments.h"
#include "frontend/tensix/Passes.h"
#include "frontend/tensix/PrintForms.h"
#include "frontend/tensix/Tensix.h"
#include "support/Prefix.h"

namespace crosslane {
namespace tensix {

void Unit::reject(const llvm::Instruction *where, const llvm::Twine &text) {
  const llvm::DILocation *place = where ? where->getDebugLoc().get() : nullptr;
  generated.report(
      {place ? SourcePosition{place->getFilename().str(), place->getLine(), place->getColumn()}
             : SourcePosition{job.path, 1},
       text.str()});
  hasFailed = true;
}

} // namespace tensix

namespace {

constexpr void (*pipeline[])(tensix::Unit &) = {
    tensix::addEntry,        tensix::exposeCalls,     tensix::settleLibraryCalls,
    tensix::defineDivisions,
    tensix::watchMemory, // While variables can still be told from L1.
    tensix::moveVariables,   tensix::rebaseAddresses, tensix::markSites};

Arguments argumentsFor(const TensixJob &job) {
  Arguments arguments = {
      "--no-default-config", "--driver-mode=g++", "-x", "c++", "-std=gnu++17",
      "-resource-dir=" + (resourceDirectory() / "clang").string(), "-fno-color-diagnostics",
      "-march=" + job.processor, "-fPIE", "-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics",
      "-fc++-static-destructors=none", "-fno-asynchronous-unwind-tables", "-fno-stack-protector",
      "-fstack-clash-protection", "-ffp-contract=off", "-fno-strict-aliasing", "-funsigned-char",
      job.isDebugged ? "-O0" : "-O2", job.isDebugged ? "-g" : "-gline-tables-only", "-gdwarf-4",
      // It lets a pointer be cast to 32 bits.
      "-fms-extensions", "-Wno-microsoft", "-Wno-pointer-to-int-cast", "-Wno-int-to-pointer-cast",
      "-Wno-c++20-extensions", "-Wno-c99-designator", "-Wno-unknown-pragmas", "-Wno-pass-failed",
      "-Wno-psabi", "-D__CROSSLANE__=1",
      job.isChecked ? "-D__CROSSLANE_CHECKED=1" : "-D__CROSSLANE_CHECKED=0", "-isystem",
      (resourceDirectory() / "tt/kernel").string(), "-include", "crosslane/prelude.h"};
  append(arguments, lenientArguments());
  append(arguments, job.arguments);
  return arguments;
}

std::string buildObject(GeneratedUnit &generated, const TensixJob &job) {
  tensix::Unit unit{generated, generated.module(), job};
  for (const auto step : pipeline) {
    step(unit);
    if (unit.hasFailed)
      return {};
  }
  return generated.emitObject();
}

} // namespace

SourceBuild compileTensix(const TensixJob &job) {
  tensix::PrintForms forms;
  ClangJob clangJob{.arguments = argumentsFor(job), .path = job.path, .observer = &forms};
  if (job.text)
    clangJob.embeddedFiles.emplace(job.path, *job.text);
  return buildSource(clangJob, [&](GeneratedUnit &unit) { return buildObject(unit, job); });
}

} // namespace crosslane
