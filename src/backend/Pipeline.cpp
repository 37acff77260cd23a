#include "backend/Pipeline.h"

#include <llvm/IR/Verifier.h>
#include <llvm/Support/FormatVariadic.h>

#include <chrono>

using namespace llvm;

namespace crosslane {
namespace {

Error runStep(Kernel &kernel, const Step &step) {
  if (const auto *check = std::get_if<Error (*)(Kernel &)>(&step.run))
    return (*check)(kernel);
  std::get<void (*)(Kernel &)>(step.run)(kernel);
  return Error::success();
}

Error verifyAfter(const Kernel &kernel, const Step &step) {
  std::string problems;
  raw_string_ostream stream(problems);
  bool brokenDebugInfo = false;
  if (!verifyModule(kernel.module, &stream, &brokenDebugInfo))
    return Error::success();
  return createStringError("internal error: invalid code after step '" + step.name +
                           "': " + problems);
}

} // namespace

bool isDumped(StringRef step) {
  const StringRef wanted = std::getenv("CROSSLANE_DUMP");
  return wanted == step || wanted == "all";
}

void dump(const Module &module, const Twine &heading) {
  // errs() has no buffer, and would make a system call for each word.
  std::string text;
  raw_string_ostream(text) << "; " << heading << '\n' << module;
  errs() << text;
}

Error runPipeline(Kernel &kernel, ArrayRef<Step> steps) {
  for (const Step &step : steps) {
    const auto start = std::chrono::steady_clock::now();
    if (Error error = runStep(kernel, step))
      return error;
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    const bool dumped = isDumped(step.name);
    if (dumped)
      dump(kernel.module,
           formatv("{0} after {1} ({2:f1} ms)", kernel.signature.name, step.name, time.count()));
    if (dumped || &step == &steps.back())
      if (Error error = verifyAfter(kernel, step))
        return error;
  }
  return Error::success();
}

} // namespace crosslane
