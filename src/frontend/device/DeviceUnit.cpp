#include "frontend/device/DeviceUnit.h"

#include "ir/Container.h"
#include "ir/Verifier.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace crosslane {
namespace {

SourcePosition positionIn(const DIFile &file, unsigned line, unsigned column = 0) {
  SmallString<128> path = file.getFilename();
  if (sys::path::is_relative(path) && sys::path::is_absolute(file.getDirectory()))
    sys::path::make_absolute(file.getDirectory(), path);
  return {std::string(path), line, column};
}

} // namespace

SourcePosition DeviceUnit::positionOf(const GlobalValue &symbol) const {
  const auto *object = dyn_cast<GlobalObject>(&symbol);
  const MDNode *info = object ? object->getMetadata(LLVMContext::MD_dbg) : nullptr;
  if (const auto *function = dyn_cast_or_null<DISubprogram>(info); function && function->getFile())
    return positionIn(*function->getFile(), function->getLine());
  if (const auto *expression = dyn_cast_or_null<DIGlobalVariableExpression>(info))
    if (const DIGlobalVariable *variable = expression->getVariable(); variable->getFile())
      return positionIn(*variable->getFile(), variable->getLine());
  return {};
}

SourcePosition DeviceUnit::userPosition(const Value &value) const {
  SetVector<const Value *> trail;
  trail.insert(&value);
  for (size_t next = 0; next < trail.size(); ++next) {
    const Value *step = trail[next];
    if (const auto *instruction = dyn_cast<Instruction>(step)) {
      const DILocation *location = instruction->getDebugLoc();
      const Function *function = instruction->getFunction();
      if (location && location->getLine() != 0 && !isInSystemHeader(*function))
        return positionIn(*location->getFile(), location->getLine(), location->getColumn());
      trail.insert(function);
    } else {
      trail.insert(step->user_begin(), step->user_end());
    }
  }
  for (const Value *step : trail)
    if (const auto *symbol = dyn_cast<GlobalValue>(step))
      if (SourcePosition where = positionOf(*symbol); where.line != 0)
        return where;
  return {};
}

void DeviceUnit::reject(SourcePosition where, const Twine &text) {
  Problem problem{std::move(where), text.str()};
  // Each instance of a template would say the same.
  if (!is_contained(problems, problem))
    problems.push_back(std::move(problem));
}

void DeviceUnit::warn(SourcePosition where, const Twine &text) {
  if (Problem warning{std::move(where), text.str()}; !is_contained(warnings, warning))
    warnings.push_back(std::move(warning));
}

std::string DeviceUnit::seal() {
  if (problems.empty())
    if (Error error = verifyKernelIr(module, signature))
      reject({}, "cannot compile the device code of '" + module.getSourceFileName() +
                     "': " + toString(std::move(error)));
  if (!problems.empty())
    return "";
  std::string bitcode;
  raw_string_ostream stream(bitcode);
  WriteBitcodeToFile(module, stream);
  return writeContainer({signature, bitcode});
}

void dumpAfter(StringRef step, const Module &module) {
  const StringRef wanted = std::getenv("CROSSLANE_DUMP");
  if (wanted == step || wanted == "all")
    errs() << "; after " << step << "\n" << module;
}

} // namespace crosslane
