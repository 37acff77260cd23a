#include "backend/cpu/LlvmPasses.h"
#include "backend/vector/prepare/Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Instrumentation.h>

using namespace llvm;

namespace crosslane {
namespace {

/// A larger variable would not stay in registers.
constexpr int64_t mostBytes = 128;
/// Each place takes a copy of the access.
constexpr size_t mostPlaces = 8;
/// Ends the search round a loop that advances its pointer.
constexpr size_t longestSearch = 64;

/// A pointer, and a constant offset from it.
using Place = std::pair<Value *, int64_t>;

bool isChoice(const Value *value) { return isa<PHINode, SelectInst>(value); }

bool isFixedAccess(const Use &pointer) {
  const auto *access = cast<Instruction>(pointer.getUser());
  if (access->isVolatile() || access->isAtomic())
    return false;
  if (const auto *bulk = dyn_cast<MemIntrinsic>(access))
    return isa<ConstantInt>(bulk->getLength());
  return isa<LoadInst>(access) || (isa<StoreInst>(access) && pointer.getOperandNo() == 1);
}

/// Whether nothing but choices could keep the variable in memory.
bool fitsRegisters(AllocaInst &variable) {
  if (*variable.getAllocationSize(variable.getDataLayout()) > mostBytes)
    return false;
  SetVector<Value *> pointers;
  pointers.insert(&variable);
  for (size_t index = 0; index < pointers.size(); ++index) {
    for (const Use &use : pointers[index]->uses()) {
      User *user = use.getUser();
      const auto *step = dyn_cast<GetElementPtrInst>(user);
      if (isChoice(user) || (step && step->hasAllConstantIndices()))
        pointers.insert(user);
      else if (!isFixedAccess(use) && !isa<LifetimeIntrinsic>(user))
        return false;
    }
  }
  return true;
}

/// Gives each place in the variables a number, which is chosen wherever its pointer is.
class ChoiceSplitter {
public:
  explicit ChoiceSplitter(Function &function) : function(function) {
    for (Instruction &instruction : function.getEntryBlock())
      if (auto *variable = dyn_cast<AllocaInst>(&instruction); variable && fitsRegisters(*variable))
        numbers.try_emplace(variable, ConstantInt::get(Type::getInt32Ty(function.getContext()),
                                                       numbers.size() * mostBytes));
  }

  /// Whether it found any.
  bool run() {
    bool found = false;
    // A copy may choose both its pointers, and the second is then split in each copy of it.
    for (const unsigned operand : {0, 1}) {
      for (Instruction *access : to_vector(make_pointer_range(instructions(function)))) {
        if (!isa<LoadInst, StoreInst, MemIntrinsic>(access) || operand >= access->getNumOperands())
          continue;
        Use &pointer = access->getOperandUse(operand);
        if (const SmallVector<Place> places = placesChosenBy(pointer); !places.empty()) {
          split(pointer, places);
          found = true;
        }
      }
    }
    return found;
  }

private:
  Place strip(Value *pointer, int64_t offset = 0) const {
    int64_t step = 0;
    Value *base = GetPointerBaseWithConstantOffset(pointer, step, function.getDataLayout());
    return {base, offset + step};
  }

  /// Empty unless the value is a choice among a few places in the variables.
  SmallVector<Place> placesChosenBy(Value *value) const {
    if (!value->getType()->isPointerTy() || !isChoice(strip(value).first))
      return {};
    SmallVector<Place> places;
    SmallSetVector<Place, 8> reached;
    reached.insert(strip(value));
    for (size_t index = 0; index < reached.size(); ++index) {
      const auto [base, offset] = reached[index];
      if (isChoice(base) && index < longestSearch) {
        for (Value *side : cast<Instruction>(base)->operand_values())
          if (side->getType()->isPointerTy())
            reached.insert(strip(side, offset));
      } else if (isa<AllocaInst>(base) && numbers.contains(base) && offset >= 0 &&
                 offset < mostBytes && places.size() < mostPlaces) {
        places.push_back(reached[index]);
      } else {
        return {};
      }
    }
    return places;
  }

  /// The builder is where the place's pointer is known.
  Value *numberOf(IRBuilderBase &builder, Place place) {
    Value *base = numbers.lookup(place.first);
    if (!base)
      base = numberOfChoice(*cast<Instruction>(place.first));
    return builder.CreateAdd(base, ConstantInt::getSigned(base->getType(), place.second, true));
  }

  Value *numberOfChoice(Instruction &choice) {
    IRBuilder<> builder(&choice);
    if (auto *select = dyn_cast<SelectInst>(&choice)) {
      Value *yes = numberOf(builder, strip(select->getTrueValue()));
      Value *no = numberOf(builder, strip(select->getFalseValue()));
      return numbers[select] = builder.CreateSelect(select->getCondition(), yes, no);
    }
    auto &phi = cast<PHINode>(choice);
    PHINode *number = builder.CreatePHI(builder.getInt32Ty(), phi.getNumIncomingValues());
    numbers[&phi] = number;
    for (const auto [block, side] : zip(phi.blocks(), phi.incoming_values())) {
      builder.SetInsertPoint(block->getTerminator());
      const int earlier = number->getBasicBlockIndex(block);
      number->addIncoming(
          earlier >= 0 ? number->getIncomingValue(earlier) : numberOf(builder, strip(side)), block);
    }
    return number;
  }

  static void pointAt(Use &pointer, Place place) {
    IRBuilder<> builder(cast<Instruction>(pointer.getUser()));
    pointer.set(builder.CreateAddrSpaceCast(
        builder.CreatePtrAdd(place.first, builder.getInt64(place.second)), pointer->getType()));
  }

  void split(Use &pointer, ArrayRef<Place> places) {
    auto *access = cast<Instruction>(pointer.getUser());
    if (access->getParent()->isEntryBlock())
      PrepareToSplitEntryBlock(*access->getParent(), access->getIterator());
    IRBuilder<> builder(access);
    Value *chosen = numberOf(builder, strip(pointer));
    for (const Place &place : places.drop_back()) {
      builder.SetInsertPoint(access);
      Instruction *here = nullptr;
      Instruction *elsewhere = nullptr;
      SplitBlockAndInsertIfThenElse(builder.CreateICmpEQ(chosen, numberOf(builder, place)),
                                    access->getIterator(), &here, &elsewhere);
      Instruction *copy = access->clone();
      copy->insertBefore(here->getIterator());
      pointAt(copy->getOperandUse(pointer.getOperandNo()), place);
      if (!access->use_empty()) {
        PHINode *result = PHINode::Create(access->getType(), 2, "", access->getIterator());
        access->replaceAllUsesWith(result);
        result->addIncoming(copy, here->getParent());
        result->addIncoming(access, elsewhere->getParent());
      }
      access->moveBefore(elsewhere->getIterator());
    }
    pointAt(pointer, places.back());
  }

  Function &function;
  /// Of the variables' starts, and of the choices that have been needed.
  DenseMap<const Value *, Value *> numbers;
};

} // namespace

void splitPointerChoices(Kernel &kernel) {
  if (!ChoiceSplitter(*kernel.function).run())
    return;
  runPasses(kernel, *kernel.function, "adce"); // The pointers' phis may keep each other alive.
  simplifyThread(kernel);
}

} // namespace crosslane
