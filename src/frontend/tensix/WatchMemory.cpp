#include "compiler/TensixAbi.h"
#include "frontend/tensix/Passes.h"

#include <llvm/ADT/SetVector.h>

using namespace llvm;

namespace crosslane::tensix {
namespace {

bool mayBeInL1(const Value *pointer) {
  return !isa<AllocaInst, GlobalVariable>(getUnderlyingObject(pointer));
}

/// Also where it leaves the function's sight, as a result or in a variable.
bool mayDecideBranch(const Instruction &read) {
  SmallSetVector<const User *, 16> users(from_range, read.users());
  for (size_t index = 0; index < users.size(); ++index) {
    const User *user = users[index];
    const auto *store = dyn_cast<StoreInst>(user);
    if (isa<BranchInst, SwitchInst, ReturnInst>(user) ||
        (store && !mayBeInL1(store->getPointerOperand())))
      return true;
    users.insert_range(user->users());
  }
  return false;
}

bool isOnlyPrinted(const Instruction &read) {
  SmallSetVector<const User *, 16> users(from_range, read.users());
  bool isPrinted = false;
  for (size_t index = 0; index < users.size(); ++index) {
    const auto &user = *cast<Instruction>(users[index]);
    const auto *call = dyn_cast<CallInst>(&user);
    if (call && call->getCalledOperand()->getName().starts_with(callPrefix + std::string("print")))
      isPrinted = true;
    else if (user.mayReadOrWriteMemory() || user.isTerminator())
      return false;
    else
      users.insert_range(user.users());
  }
  return isPrinted;
}

class Watcher {
public:
  Watcher(Unit &unit, Instruction &access) : unit(unit), access(access), builder(&access) {}

  void watch() {
    const bool isStrong = access.isVolatile() || access.isAtomic();
    if (auto *copy = dyn_cast<MemIntrinsic>(&access)) {
      if (auto *transfer = dyn_cast<MemTransferInst>(copy))
        check(transfer->getSource(), copy->getLength(), 0);
      check(copy->getDest(), copy->getLength(), Writes);
    } else if (auto *store = dyn_cast<StoreInst>(&access)) {
      check(store->getPointerOperand(), sizeOf(store->getValueOperand()),
            Writes | (isStrong ? Signals : 0));
    } else if (isa<LoadInst>(access)) {
      const bool polls = isStrong && mayDecideBranch(access);
      check(access.getOperand(0), sizeOf(&access),
            (polls ? Signals : 0) | (isOnlyPrinted(access) ? Peeks : 0));
      if (polls)
        poll(&access);
    } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(access)) {
      for (const unsigned traits : {unsigned{Signals}, unsigned{Writes | Signals}})
        check(access.getOperand(0), sizeOf(access.getOperand(1)), traits);
      if (mayDecideBranch(access))
        poll(&access);
    }
  }

private:
  Value *sizeOf(const Value *value) {
    return builder.getInt64(access.getDataLayout().getTypeStoreSize(value->getType()));
  }

  void call(StringRef name, ArrayRef<Value *> arguments) {
    const auto types = to_vector(map_range(arguments, std::mem_fn(&Value::getType)));
    builder.CreateCall(
        unit.module.getOrInsertFunction((callPrefix + name).str(),
                                        FunctionType::get(builder.getVoidTy(), types, false)),
        arguments);
  }

  void check(Value *pointer, Value *bytes, unsigned traits) {
    if (unit.job.isChecked && mayBeInL1(pointer))
      call("access",
           {pointer, builder.CreateZExt(bytes, builder.getInt64Ty()), builder.getInt32(traits)});
  }

  void poll(Value *value) {
    if (!mayBeInL1(access.getOperand(0)))
      return;
    builder.SetInsertPoint(access.getParent(), std::next(access.getIterator()));
    builder.SetCurrentDebugLocation(access.getDebugLoc());
    if (value->getType()->isStructTy())
      value = builder.CreateExtractValue(value, 0);
    Type *bits = builder.getIntNTy(access.getDataLayout().getTypeSizeInBits(value->getType()));
    call("poll", {access.getOperand(0),
                  builder.CreateZExtOrTrunc(builder.CreateBitOrPointerCast(value, bits),
                                            builder.getInt64Ty())});
  }

  Unit &unit;
  Instruction &access;
  IRBuilder<> builder;
};

} // namespace

void watchMemory(Unit &unit) {
  for (Function &function : unit.module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (instruction.mayReadOrWriteMemory())
        Watcher(unit, instruction).watch();
}

} // namespace crosslane::tensix
