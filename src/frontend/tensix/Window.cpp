#include "compiler/TensixAbi.h"
#include "frontend/tensix/Passes.h"
#include "ir/RunPasses.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/ReplaceConstant.h>

using namespace llvm;

namespace crosslane::tensix {
namespace {

using Constants = SmallSetVector<Constant *, 8>;

bool isAddressCast(const Value &value) {
  return is_contained<unsigned>({Instruction::IntToPtr, Instruction::PtrToInt},
                                Operator::getOpcode(&value));
}

/// Adds the parts of the value that only a running RISC can work out.
void findLateParts(Value *value, const Constants &moved, Constants &found) {
  auto *constant = dyn_cast<Constant>(value);
  if (constant && (moved.contains(constant) || isAddressCast(*constant)))
    found.insert(constant);
  if (isa<ConstantExpr, ConstantAggregate>(value))
    for (Value *part : constant->operands())
      findLateParts(part, moved, found);
}

bool isLate(GlobalVariable &variable, const Constants &moved) {
  Constants found;
  findLateParts(variable.getInitializer(), moved, found);
  return !found.empty();
}

Constants variablesToMove(Module &module) {
  Constants moved;
  for (bool hasGrown = true; std::exchange(hasGrown, false);)
    for (GlobalVariable &variable : module.globals())
      if (variable.hasLocalLinkage() && (!variable.isConstant() || isLate(variable, moved)))
        hasGrown |= moved.insert(&variable);
  return moved;
}

void initialise(IRBuilderBase &builder, GlobalVariable &variable, const Constants &moved) {
  Constant *value = variable.getInitializer();
  const uint64_t bytes = variable.getDataLayout().getTypeAllocSize(value->getType());
  if (value->isNullValue())
    builder.CreateMemSet(&variable, builder.getInt8(0), bytes, Align());
  else if (isLate(variable, moved))
    builder.CreateAlignedStore(value, &variable, Align());
  else
    builder.CreateMemCpy(&variable, Align(),
                         new GlobalVariable(*variable.getParent(), value->getType(), true,
                                            GlobalValue::PrivateLinkage, value),
                         Align(), bytes);
}

/// A debugger could not find the area, so each function that uses a variable has it as its own.
void describe(IRBuilderBase &builder, const GlobalVariable &variable, Value *place) {
  SmallVector<DIGlobalVariableExpression *> descriptions;
  variable.getDebugInfo(descriptions);
  Function &function = *builder.GetInsertBlock()->getParent();
  DISubprogram *scope = function.getSubprogram();
  if (descriptions.empty() || !scope)
    return;
  const DIGlobalVariable &global = *descriptions.front()->getVariable();
  DIBuilder debug(*function.getParent());
  Value *slot = builder.CreateAlloca(builder.getPtrTy());
  builder.CreateStore(place, slot);
  debug.insertDeclare(slot,
                      debug.createAutoVariable(scope, global.getName(), global.getFile(),
                                               global.getLine(), global.getType()),
                      debug.createExpression({dwarf::DW_OP_deref}),
                      DILocation::get(function.getContext(), scope->getLine(), 0, scope),
                      builder.GetInsertPoint());
}

void move(GlobalVariable &variable, uint64_t offset) {
  DenseMap<Function *, Value *> places;
  for (Use &use : make_early_inc_range(variable.uses())) {
    auto *user = dyn_cast<Instruction>(use.getUser());
    if (!user)
      continue;
    Value *&place = places[user->getFunction()];
    if (!place) {
      BasicBlock &start = user->getFunction()->getEntryBlock();
      IRBuilder<> builder(&start, start.begin());
      place = builder.CreateIntToPtr(
          builder.CreateAdd(alignedBase(builder, areaBytes), builder.getInt64(offset)),
          variable.getType());
      describe(builder, variable, place);
    }
    use.set(place);
  }
}

/// A difference of pointers is the same either way.
bool isOnlySubtracted(const Instruction &cast) {
  return all_of(cast.users(), [](const User *user) {
    return Operator::getOpcode(user) == Instruction::Sub &&
           all_of(user->operands(), IsaPred<PtrToIntInst>);
  });
}

void rebase(Instruction &cast) {
  IRBuilder<> builder(&cast);
  Type *word = builder.getInt64Ty();
  Value *window = alignedBase(builder, windowBytes);
  Value *limit = builder.getInt64(windowBytes);
  Value *result = nullptr;
  if (isa<IntToPtrInst>(cast)) {
    Value *address = builder.CreateZExtOrTrunc(cast.getOperand(0), word);
    Value *isOffset =
        builder.CreateAnd(builder.CreateICmpULT(address, limit), builder.CreateIsNotNull(address));
    result = builder.CreateIntToPtr(
        builder.CreateSelect(isOffset, builder.CreateOr(window, address), address), cast.getType());
  } else {
    Value *pointer = builder.CreatePtrToInt(cast.getOperand(0), word);
    Value *offset = builder.CreateXor(pointer, window);
    result = builder.CreateZExtOrTrunc(
        builder.CreateSelect(builder.CreateICmpULT(offset, limit), offset, pointer),
        cast.getType());
  }
  cast.replaceAllUsesWith(result);
  cast.eraseFromParent();
}

bool isStackAddress(const Value *pointer) {
  const auto *call = dyn_cast<IntrinsicInst>(pointer);
  return call && call->getIntrinsicID() == Intrinsic::addressofreturnaddress;
}

} // namespace

Value *alignedBase(IRBuilderBase &builder, uint64_t bytes) {
  Value *stack =
      builder.CreateIntrinsic(Intrinsic::addressofreturnaddress, {builder.getPtrTy()}, {});
  return builder.CreateAnd(builder.CreatePtrToInt(stack, builder.getInt64Ty()), -bytes);
}

void moveVariables(Unit &unit) {
  const Constants moved = variablesToMove(unit.module);
  IRBuilder<> builder(&unit.entry->front().front());
  for (Constant *variable : moved)
    initialise(builder, *cast<GlobalVariable>(variable), moved);
  convertUsersOfConstantsToInstructions(moved.getArrayRef());

  const DataLayout &layout = unit.module.getDataLayout();
  uint64_t offset = variablesOffset;
  for (Constant *each : moved) {
    auto &variable = *cast<GlobalVariable>(each);
    offset = alignTo(offset, layout.getPreferredAlign(&variable));
    move(variable, offset);
    offset += layout.getTypeAllocSize(variable.getValueType());
  }
  if (offset > variablesEnd)
    unit.reject(nullptr, "the kernel's variables take " + Twine(offset - variablesOffset) +
                             " bytes; a RISC has a few KiB, so keep large data in L1");
  runPasses(unit.module, "globaldce");
}

void rebaseAddresses(Unit &unit) {
  Constants casts;
  for (Function &function : unit.module)
    for (Instruction &instruction : instructions(function))
      for (Value *operand : instruction.operands())
        findLateParts(operand, {}, casts);
  convertUsersOfConstantsToInstructions(casts.getArrayRef(), nullptr, /*RemoveDeadConstants=*/false,
                                        /*IncludeSelf=*/true);
  for (Function &function : unit.module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (isAddressCast(instruction) && !instruction.getType()->isVectorTy() &&
          !isStackAddress(instruction.getOperand(0)) &&
          !(isa<PtrToIntInst>(instruction) && isOnlySubtracted(instruction)))
        rebase(instruction);
}

} // namespace crosslane::tensix
