#include "backend/cpu/Passes.h"
#include "backend/cpu/Target.h"
#include "ir/Operations.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr uint32_t gpuNaN = 0x7fffffff;

/// Whether the result does not depend on which NaN an operand is, and is a fresh one if any.
bool isArithmetic(const Instruction &instruction) {
  if (isa<BinaryOperator>(instruction))
    return instruction.getType()->isFloatingPointTy();
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee)
    return false;
  return callee->getName().starts_with(mathPrefix) ||
         is_contained({Intrinsic::fma, Intrinsic::fmuladd, Intrinsic::sqrt, Intrinsic::minnum,
                       Intrinsic::maxnum, Intrinsic::floor, Intrinsic::ceil, Intrinsic::trunc,
                       Intrinsic::rint, Intrinsic::nearbyint, Intrinsic::round},
                      callee->getIntrinsicID());
}

bool passesThrough(const Value *value) { return isa<PHINode, SelectInst, FreezeInst>(value); }

/// Whether the instruction shows its operand's bits to the program.
bool reveals(const Instruction &user) {
  if (isArithmetic(user) || isa<FCmpInst, FPToSIInst, FPToUIInst>(user))
    return false;
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&user);
  const Intrinsic::ID id = intrinsic ? intrinsic->getIntrinsicID() : Intrinsic::not_intrinsic;
  if (is_contained({Intrinsic::fptosi_sat, Intrinsic::fptoui_sat, Intrinsic::is_fpclass}, id))
    return false;
  const bool keepsNaN = id == Intrinsic::fabs || isa<UnaryOperator, FPExtInst, BitCastInst>(user) ||
                        isOperation(&user, Op::WarpShuffle);
  return !keepsNaN ||
         any_of(user.users(), [](const User *next) { return reveals(*cast<Instruction>(next)); });
}

void spreadThroughMerges(SetVector<Instruction *> &values) {
  for (size_t index = 0; index < values.size(); ++index)
    for (User *user : values[index]->users())
      if (passesThrough(user))
        values.insert(cast<Instruction>(user));
}

/// The merges that may also carry a NaN from memory, whose bits must survive.
SetVector<Instruction *> findMixed(const SetVector<Instruction *> &computed) {
  const auto isForeign = [&](Value *operand) {
    if (const auto *constant = dyn_cast<ConstantFP>(operand))
      return constant->isNaN();
    return operand->getType()->isFloatTy() && !isa<UndefValue>(operand) &&
           !computed.contains(dyn_cast<Instruction>(operand));
  };
  SetVector<Instruction *> mixed;
  for (Instruction *value : computed)
    if (passesThrough(value) && any_of(value->operand_values(), isForeign))
      mixed.insert(value);
  spreadThroughMerges(mixed);
  return mixed;
}

/// Adds the accesses through a pointer, if they only read floats and write results of arithmetic.
bool collectResultAccesses(Instruction &pointer, SmallVectorImpl<Instruction *> &accesses) {
  return all_of(pointer.users(), [&](User *user) {
    auto *access = cast<Instruction>(user);
    if (isa<GetElementPtrInst>(access))
      return collectResultAccesses(*access, accesses);
    if (const auto *fill = dyn_cast<MemSetInst>(access))
      return PatternMatch::match(fill->getValue(), PatternMatch::m_Zero());
    if (access->isLifetimeStartOrEnd())
      return true;
    accesses.push_back(access);
    auto *store = dyn_cast<StoreInst>(access);
    if (!store)
      return isa<LoadInst>(access) && access->getType()->isFloatTy();
    Value *stored = store->getValueOperand();
    const auto *result = dyn_cast<Instruction>(stored);
    return stored->getType()->isFloatTy() &&
           (result ? isArithmetic(*result) : PatternMatch::match(stored, PatternMatch::m_NonNaN()));
  });
}

/// Those of private arrays that hold only results, such as accumulators. Like a register, such an
/// array shows nobody its bits.
SetVector<Instruction *> findAccumulatorAccesses(Function &function) {
  SetVector<Instruction *> found;
  for (Instruction &instruction : instructions(function))
    if (SmallVector<Instruction *> accesses;
        isa<AllocaInst>(instruction) && collectResultAccesses(instruction, accesses))
      found.insert_range(accesses);
  return found;
}

void canonicalise(Use &use, bool isMixed) {
  IRBuilder<> builder(cast<Instruction>(use.getUser()));
  Value *bits = builder.CreateBitCast(use, builder.getInt32Ty());
  Value *isFresh = isMixed ? builder.CreateICmpEQ(bits, builder.getInt32(defaultFloatNaN()))
                           : builder.CreateFCmpUNO(use, use);
  use.set(builder.CreateBitCast(builder.CreateSelect(isFresh, builder.getInt32(gpuNaN), bits),
                                builder.getFloatTy()));
}

void canonicaliseIn(Function &function) {
  const SetVector<Instruction *> unseen = findAccumulatorAccesses(function);
  SetVector<Instruction *> computed;
  for (Instruction &instruction : instructions(function))
    if (instruction.getType()->isFloatTy() &&
        (isArithmetic(instruction) || unseen.contains(&instruction)))
      computed.insert(&instruction);
  spreadThroughMerges(computed);
  const SetVector<Instruction *> mixed = findMixed(computed);
  for (Instruction *value : computed) {
    const SmallVector<Use *> uses(make_pointer_range(value->uses()));
    for (Use *use : uses)
      if (auto *user = cast<Instruction>(use->getUser());
          !passesThrough(user) && !unseen.contains(user) && reveals(*user))
        canonicalise(*use, mixed.contains(value));
  }
}

} // namespace

void canonicaliseNaNs(Kernel &kernel) {
  if (kernel.unit.canonicalNaN && !kernel.unit.fastMath)
    for (Function &function : kernel.module)
      canonicaliseIn(function);
}

} // namespace crosslane
