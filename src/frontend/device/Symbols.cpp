#include "frontend/device/Symbols.h"

#include "ir/Operations.h"

using namespace llvm;

namespace crosslane {
namespace {

constexpr uint64_t maxArgumentBytes = 32764;

bool callsThroughPointer(const GlobalValue *symbol) {
  const auto *function = dyn_cast<Function>(symbol);
  return function && any_of(instructions(*function), [](const Instruction &instruction) {
           const auto *call = dyn_cast<CallBase>(&instruction);
           return call && call->isIndirectCall();
         });
}

} // namespace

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

void keepReachable(Module &module, function_ref<bool(const GlobalValue &)> isRoot) {
  SmallVector<GlobalValue *> roots;
  for (GlobalValue &symbol : module.global_values())
    if (!symbol.isDeclarationForLinker() && !symbol.getName().starts_with("llvm.") &&
        isRoot(symbol))
      roots.push_back(&symbol);
  const SymbolSet live = reachableFrom(roots);

  SmallVector<GlobalValue *> dead;
  for (GlobalValue &symbol : module.global_values())
    if (!live.contains(&symbol))
      dead.push_back(&symbol);
  for (GlobalValue *symbol : dead) {
    // Only other dead symbols still refer to it.
    symbol->replaceAllUsesWith(PoisonValue::get(symbol->getType()));
    symbol->eraseFromParent();
  }
  for (GlobalValue *symbol : live)
    symbol->removeDeadConstantUsers();
}

// A pointer may come from another kernel, so a call through one may reach any function's address.
SymbolSet reachableWhenRunning(Function &kernel) {
  SmallVector<GlobalValue *> roots = {&kernel};
  SymbolSet named = reachableFrom(roots);
  if (none_of(named, callsThroughPointer))
    return named;
  for (Function &function : *kernel.getParent())
    if (function.hasAddressTaken() && !isKernel(function))
      roots.push_back(&function);
  return reachableFrom(roots);
}

uint64_t staticSharedBytes(const SymbolSet &symbols) {
  SmallVector<std::pair<Align, uint64_t>> variables;
  for (const GlobalValue *symbol : symbols)
    if (const auto *variable = dyn_cast<GlobalVariable>(symbol);
        variable && variable->getAddressSpace() == SharedSpace && !variable->isDeclaration())
      variables.emplace_back(variable->getPointerAlignment(variable->getDataLayout()),
                             variable->getDataLayout().getTypeAllocSize(variable->getValueType()));
  // The most aligned first, which needs the least padding.
  sort(variables, std::greater<>());
  uint64_t end = 0;
  for (const auto &[alignment, size] : variables)
    end = alignTo(end, alignment) + size;
  return end;
}

void layOutArguments(DeviceUnit &unit, const Function &function, KernelSignature &kernel) {
  const DataLayout &layout = unit.module.getDataLayout();
  uint64_t end = 0;
  for (auto [parameter, argument] : zip(function.args(), kernel.arguments)) {
    const bool inMemory = parameter.hasByValAttr();
    Type *type = inMemory ? parameter.getParamByValType() : parameter.getType();
    const MaybeAlign declared = inMemory ? parameter.getParamAlign() : MaybeAlign();
    const uint64_t offset = alignTo(end, declared.value_or(layout.getABITypeAlign(type)));
    const uint64_t size = layout.getTypeAllocSize(type);
    argument.offset = offset;
    argument.size = size;
    end = offset + size;
  }
  if (end > maxArgumentBytes)
    unit.reject(unit.positionOf(function),
                "the arguments of kernel '" + kernel.displayName + "' take " + Twine(end) +
                    " bytes, and the limit is " + Twine(maxArgumentBytes));
  kernel.argumentBytes = end;
}

bool isProgramVariable(const GlobalValue &symbol) {
  const auto *variable = dyn_cast<GlobalVariable>(&symbol);
  return variable && !variable->isDeclaration() && !variable->isConstant() &&
         variable->getAddressSpace() != SharedSpace;
}

GlobalSignature describeGlobal(const GlobalVariable &variable) {
  return {.name = variable.getName().str(),
          .kind = variable.getAddressSpace() == ConstantSpace ? GlobalKind::Constant
                                                              : GlobalKind::Device,
          .size = variable.getDataLayout().getTypeAllocSize(variable.getValueType())};
}

} // namespace crosslane
