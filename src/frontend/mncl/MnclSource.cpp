#include "backend/mncore/MncoreBackend.h"
#include "frontend/Arguments.h"
#include "frontend/Clang.h"
#include "frontend/device/DeviceUnit.h"
#include "frontend/mncl/Entry.h"
#include "frontend/mncl/Evaluator.h"
#include "frontend/mncl/Mncl.h"
#include "ir/MnclBinary.h"
#include "support/Prefix.h"

namespace crosslane {
namespace {

bool isCxx(const std::filesystem::path &source) {
  return llvm::is_contained({".cc", ".cpp", ".cxx", ".c++", ".C"}, source.extension().native());
}

Arguments argumentsFor(const MnclJob &job) {
  Arguments arguments = deviceCodeArguments();
  append(arguments, isCxx(job.path) ? Arguments{"-x", "c++", "-std=gnu++20", "-fno-rtti",
                                                "-fno-threadsafe-statics"}
                                    : Arguments{"-x", "c", "-std=gnu23"});
  append(arguments,
         {"-ffreestanding", "-fgnuc-version=4.2.1", "-nostdsysteminc", "-ferror-limit", "19",
          // With them, each `break` would go through a variable and a switch.
          "-disable-lifetime-markers",
          job.fuseMultiplyAdd ? "-ffp-contract=on" : "-ffp-contract=off", "-D__CROSSLANE__=1",
          "-D__MNCL__=1"});
  append(arguments, job.arguments);
  append(arguments, {"-isystem", resourceDirectory() / "mncl/include", "-isystem",
                     resourceDirectory() / "clang/include"});
  return arguments;
}

std::string buildBinary(GeneratedUnit &unit, const MnclJob &job) {
  const llvm::Module &module = unit.module();
  dumpAfter("clang", module);
  mncl::Graph graph;
  try {
    const llvm::Function &entry = mncl::findEntry(module, job.entry);
    mncl::Evaluator(module, graph).run(entry);
    const KernelSignature kernel = mncl::describeEntry(entry);
    std::vector<std::string> names;
    names.reserve(kernel.arguments.size());
    for (const ArgumentSignature &argument : kernel.arguments)
      names.push_back(argument.name);
    return writeMnclBinary({kernel, mncl::generateVsm(graph, names)});
  } catch (const mncl::Rejection &rejection) {
    unit.report(
        {rejection.place ? graph.places[*rejection.place] : SourcePosition{}, rejection.text});
    return {};
  }
}

} // namespace

SourceBuild compileMncl(const MnclJob &job) {
  const ClangJob clangJob{.arguments = argumentsFor(job), .path = job.path, .skipsDriver = true};
  return buildSource(clangJob, [&](GeneratedUnit &unit) { return buildBinary(unit, job); });
}

} // namespace crosslane
