#include "ir/Operations.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace crosslane {
namespace {

enum class Behaviour : uint8_t { Pure, Convergent, Effect, Check, NoReturn };

struct Row {
  StringLiteral name;
  StringLiteral type;
  Behaviour behaviour;
  bool storable;
};

constexpr Row rows[] = {
#define OPERATION(id, name, type, effect) {"crosslane." name, type, Behaviour::effect, true},
#define INTERNAL_OPERATION(id, name, type, effect)                                                 \
  {"crosslane." name, type, Behaviour::effect, false},
#include "ir/Operations.def"
};

const Row &rowOf(Op op) { return rows[static_cast<size_t>(op)]; }

Type *typeFromLetter(LLVMContext &context, char letter) {
  switch (letter) {
  case 'i':
    return Type::getInt32Ty(context);
  case 'l':
    return Type::getInt64Ty(context);
  case 'f':
    return Type::getFloatTy(context);
  case 'p':
    return PointerType::getUnqual(context);
  case 'r':
    return StructType::get(context, SmallVector<Type *>(3, Type::getInt64Ty(context)));
  default:
    return Type::getVoidTy(context);
  }
}

} // namespace

std::optional<Op> operationNamed(StringRef name) {
  if (!name.starts_with("crosslane."))
    return std::nullopt;
  const Row *row = find_if(rows, [&](const Row &candidate) { return candidate.name == name; });
  if (row == std::end(rows))
    return std::nullopt;
  return static_cast<Op>(row - rows);
}

std::optional<Op> operationOf(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return callee ? operationNamed(callee->getName()) : std::nullopt;
}

bool isStorable(Op op) { return rowOf(op).storable; }

FunctionType *operationType(LLVMContext &context, Op op) {
  const StringRef letters = rowOf(op).type;
  SmallVector<Type *> parameters;
  for (const char letter : letters.drop_front())
    parameters.push_back(typeFromLetter(context, letter));
  return FunctionType::get(typeFromLetter(context, letters.front()), parameters, false);
}

Function *declareOperation(Module &module, Op op) {
  const Row &row = rowOf(op);
  auto *function = cast<Function>(
      module.getOrInsertFunction(row.name, operationType(module.getContext(), op)).getCallee());
  function->setAttributes({});
  function->setDoesNotThrow();
  switch (row.behaviour) {
  case Behaviour::Pure:
    function->setDoesNotAccessMemory();
    function->setSpeculatable();
    function->setWillReturn();
    break;
  case Behaviour::Convergent:
    function->setConvergent();
    break;
  case Behaviour::Check:
    function->setOnlyAccessesInaccessibleMemory();
    break;
  case Behaviour::NoReturn:
    function->setDoesNotReturn();
    // Two failures that were merged would report one line.
    function->addFnAttr(Attribute::NoMerge);
    break;
  case Behaviour::Effect:
    break;
  }
  return function;
}

CallInst *createOperation(IRBuilderBase &builder, Op op, ArrayRef<Value *> operands) {
  return builder.CreateCall(declareOperation(*builder.GetInsertBlock()->getModule(), op), operands);
}

SmallVector<CallInst *> callsOf(Module &module, Op op) {
  SmallVector<CallInst *> calls;
  if (Function *function = module.getFunction(rowOf(op).name))
    for (User *user : function->users())
      calls.push_back(cast<CallInst>(user));
  return calls;
}

} // namespace crosslane
