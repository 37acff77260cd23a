#include "frontend/cuda/device/DeviceUnit.h"

#include "ir/Operations.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace crosslane {
namespace {

SourcePosition positionOf(const DILocation &location) {
  SmallString<128> path = location.getFilename();
  if (sys::path::is_relative(path))
    sys::path::make_absolute(location.getDirectory(), path);
  return {std::string(path), location.getLine(), location.getColumn()};
}

} // namespace

SourcePosition DeviceUnit::userPosition(const Value &value) const {
  SetVector<const Value *> trail;
  trail.insert(&value);
  for (size_t next = 0; next < trail.size(); ++next) {
    const Value *step = trail[next];
    if (const auto *instruction = dyn_cast<Instruction>(step)) {
      const DILocation *location = instruction->getDebugLoc();
      const Function *function = instruction->getFunction();
      if (location && location->getLine() != 0 && !declarationOf(*function).inSystemHeader)
        return positionOf(*location);
      trail.insert(function);
    } else {
      trail.insert(step->user_begin(), step->user_end());
    }
  }
  for (const Value *step : trail)
    if (const auto *symbol = dyn_cast<GlobalValue>(step))
      if (SourcePosition where = declarationOf(*symbol).where; where.line != 0)
        return where;
  return {};
}

void DeviceUnit::reject(SourcePosition where, const Twine &text) {
  Problem problem{std::move(where), text.str()};
  // Each instance of a template would say the same.
  if (!is_contained(problems, problem))
    problems.push_back(std::move(problem));
}

bool DeviceUnit::isListed(const GlobalVariable &variable) const {
  if (variable.isDeclarationForLinker() || variable.getAddressSpace() == SharedSpace ||
      variable.getName().starts_with("llvm."))
    return false;
  return !variable.isConstant() || declarationOf(variable).markedForDevice;
}

SymbolSet reachableFrom(ArrayRef<GlobalValue *> roots) {
  SetVector<Constant *> constants(roots.begin(), roots.end());
  const auto addOperands = [&](User &user) {
    for (Value *operand : user.operands())
      if (isa_and_nonnull<Constant>(operand) && !isa<ConstantData>(operand))
        constants.insert(cast<Constant>(operand));
  };
  SymbolSet symbols;
  // The set grows as it is walked.
  for (size_t next = 0; next < constants.size();) {
    Constant *constant = constants[next++];
    addOperands(*constant);
    if (auto *symbol = dyn_cast<GlobalValue>(constant))
      symbols.insert(symbol);
    if (auto *function = dyn_cast<Function>(constant))
      for (Instruction &instruction : instructions(*function))
        addOperands(instruction);
  }
  return symbols;
}

} // namespace crosslane
