#include "frontend/metal/FunctionConstants.h"

#include "frontend/device/Symbols.h"
#include "frontend/metal/MetalDialect.h"
#include "frontend/metal/Passes.h"
#include "ir/Operations.h"

#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Transforms/Utils/Evaluator.h>

using namespace llvm;

namespace crosslane {
namespace {

/// Clang has a function for each variable, and one that calls those of the file in order.
SmallVector<Function *> settersIn(GlobalVariable &constructors) {
  SmallVector<Function *> setters;
  for (Value *entry : constructors.getInitializer()->operands()) {
    auto *function = cast<Function>(cast<Constant>(entry)->getOperand(1));
    if (!function->getName().starts_with("_GLOBAL__sub_I")) {
      setters.push_back(function);
      continue;
    }
    for (Instruction &instruction : instructions(*function))
      if (auto *call = dyn_cast<CallInst>(&instruction))
        setters.push_back(call->getCalledFunction());
  }
  return setters;
}

std::optional<uint32_t> indexOf(const Value &constant) {
  StringRef name = constant.getName();
  uint32_t index = 0;
  if (!name.consume_front(functionConstantPrefix) || name.consumeInteger(10, index))
    return std::nullopt;
  return index;
}

std::string nameOf(const GlobalVariable &constant) {
  return constant.getName().drop_front(functionConstantPrefix.size()).split('.').second.str();
}

void define(GlobalVariable &constant, StringRef bytes) {
  Constant *value = ConstantDataArray::getString(constant.getContext(), bytes, /*AddNull=*/false);
  constant.replaceInitializer(value);
  constant.setConstant(true);
  constant.setLinkage(GlobalValue::InternalLinkage);
}

/// Whether it could. Otherwise the setter must run on the device.
bool evaluate(Function &setter, GlobalVariable &constant) {
  const TargetLibraryInfoImpl table(setter.getParent()->getTargetTriple());
  const TargetLibraryInfo library(table);
  Evaluator evaluator(setter.getDataLayout(), &library);
  Constant *result = nullptr;
  if (!evaluator.EvaluateFunction(&setter, result, SmallVector<Constant *>()))
    return false;
  for (const auto &[variable, value] : evaluator.getMutatedInitializers())
    variable->setInitializer(value);
  constant.setConstant(true);
  return true;
}

} // namespace

void listDerivedConstants(DeviceUnit &unit) {
  Module &module = unit.module;
  GlobalVariable *constructors = module.getNamedGlobal("llvm.global_ctors");
  if (!constructors)
    return;
  PointerType *pointer = PointerType::getUnqual(module.getContext());
  SmallPtrSet<const GlobalValue *, 16> listed;
  SmallVector<Constant *> pairs;
  for (Function *setter : settersIn(*constructors)) {
    // The other variables that it reaches have been set before.
    for (GlobalValue *symbol : reachableFrom(setter)) {
      auto *variable = dyn_cast<GlobalVariable>(symbol);
      if (!variable || variable->isConstant() || variable->isDeclaration() ||
          variable->getName().starts_with("_ZGV") || !listed.insert(variable).second)
        continue;
      pairs.append({ConstantExpr::getPointerCast(variable, pointer), setter});
      break;
    }
  }
  constructors->eraseFromParent();
  auto *type = ArrayType::get(pointer, pairs.size());
  GlobalVariable *list = module.getOrInsertGlobal(derivedConstantsSymbol, type);
  list->setInitializer(ConstantArray::get(type, pairs));
  list->setConstant(true);
  list->setLinkage(GlobalValue::AppendingLinkage);
}

DerivedConstants takeDerivedConstants(Module &module) {
  DerivedConstants derived;
  GlobalVariable *list = module.getNamedGlobal(derivedConstantsSymbol);
  if (!list)
    return derived;
  const Constant &pairs = *list->getInitializer();
  for (unsigned index = 0; index < pairs.getNumOperands(); index += 2)
    derived[cast<GlobalVariable>(pairs.getOperand(index)->stripPointerCasts())] =
        cast<Function>(pairs.getOperand(index + 1));
  list->eraseFromParent();
  return derived;
}

std::vector<std::string> setFunctionConstants(DeviceUnit &unit, const DerivedConstants &derived,
                                              const std::map<uint32_t, std::string> &values) {
  SmallPtrSet<const Value *, 8> optional;
  rewriteEach<CallInst>(unit.module, [&](CallInst &call) -> Value * {
    if (call.getCalledOperand()->getName() != "metal.is.defined")
      return nullptr;
    const Value *constant = call.getArgOperand(0)->stripPointerCasts();
    const std::optional<uint32_t> index = indexOf(*constant);
    if (!index)
      unit.reject(unit.userPosition(call),
                  "is_function_constant_defined needs a function constant");
    optional.insert(constant);
    return ConstantInt::getBool(call.getContext(), index && values.contains(*index));
  });

  std::vector<std::string> missing;
  for (GlobalVariable &constant : unit.module.globals()) {
    const std::optional<uint32_t> index = indexOf(constant);
    if (!index)
      continue;
    const uint64_t size = unit.module.getDataLayout().getTypeAllocSize(constant.getValueType());
    const auto given = values.find(*index);
    if (given == values.end() && !optional.contains(&constant))
      missing.push_back(nameOf(constant));
    if (given != values.end() && given->second.size() != size)
      unit.reject({}, "the function constant '" + nameOf(constant) + "' has " + Twine(size) +
                          " bytes, and is given " + Twine(given->second.size()));
    define(constant, given != values.end() ? given->second : std::string(size, '\0'));
  }

  // What reads the result of a setter that has to wait must wait too.
  for (const auto &[constant, setter] : derived) {
    if (unit.signature.initialisers.empty() && evaluate(*setter, *constant))
      continue;
    setter->setCallingConv(CallingConv::PTX_Kernel);
    setter->setLinkage(GlobalValue::ExternalLinkage);
    unit.signature.initialisers.push_back(setter->getName().str());
  }
  return missing;
}

} // namespace crosslane
