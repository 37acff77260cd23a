#include "backend/Replace.h"
#include "backend/nvptx/Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsNVPTX.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

using Builder = IRBuilderBase &;

/// Of those that the driver defines.
CallInst *callService(Builder builder, StringRef name, Type *result, ArrayRef<Value *> operands) {
  const auto types = to_vector(map_range(operands, std::mem_fn(&Value::getType)));
  Module &module = *builder.GetInsertBlock()->getModule();
  return builder.CreateCall(
      module.getOrInsertFunction(name, FunctionType::get(result, types, false)), operands);
}

template <const char *name> Value *service(Builder builder, CallInst &call) {
  return callService(builder, name, call.getType(), SmallVector<Value *>(call.args()));
}

template <Intrinsic::ID id> Value *intrinsic(Builder builder, CallInst &call) {
  Value *result = builder.CreateIntrinsic(id, SmallVector<Value *>(call.args()));
  return call.getType()->isIntegerTy() ? builder.CreateZExt(result, call.getType()) : result;
}

Value *maskOf(Builder builder, CallInst &call) {
  return builder.CreateTrunc(call.getArgOperand(0), builder.getInt32Ty());
}

Value *addressSpace(Builder builder, CallInst &call) {
  Value *space = builder.getInt32(GlobalSpace);
  for (const auto &[test, number] : {std::pair(Intrinsic::nvvm_isspacep_const, ConstantSpace),
                                     std::pair(Intrinsic::nvvm_isspacep_local, PrivateSpace),
                                     std::pair(Intrinsic::nvvm_isspacep_shared, SharedSpace)})
    space = builder.CreateSelect(builder.CreateIntrinsic(test, {call.getArgOperand(0)}),
                                 builder.getInt32(number), space);
  return space;
}

Value *barrier(Builder builder, CallInst & /*call*/) {
  return builder.CreateIntrinsic(Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                                 {builder.getInt32(0)});
}

Value *countAtBarrier(Builder builder, CallInst &call) {
  return builder.CreateIntrinsic(
      Intrinsic::nvvm_barrier_cta_red_popc_aligned_all,
      {builder.getInt32(0), builder.CreateIsNotNull(call.getArgOperand(0))});
}

Value *syncWarp(Builder builder, CallInst &call) {
  return builder.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {maskOf(builder, call)});
}

Value *ballot(Builder builder, CallInst &call) {
  Value *mask = maskOf(builder, call);
  Value *votes = builder.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                                         {mask, builder.CreateIsNotNull(call.getArgOperand(1))});
  return builder.CreateZExt(builder.CreateAnd(votes, mask), call.getType());
}

Value *shuffle(Builder builder, CallInst &call) {
  return builder.CreateIntrinsic(Intrinsic::nvvm_shfl_sync_idx_i32,
                                 {maskOf(builder, call), call.getArgOperand(1),
                                  call.getArgOperand(2), builder.getInt32(warpSize - 1)});
}

Value *failAssertion(Builder builder, CallInst &call) {
  SmallVector<Value *> operands(call.args());
  operands.push_back(builder.getInt64(sizeof(char)));
  return callService(builder, "__assertfail", builder.getVoidTy(), operands);
}

/// The driver gives a cooperative launch some memory, whose address is in these registers.
Value *cooperates(Builder builder, CallInst &call) {
  Value *address =
      builder.CreateOr(builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_envreg1, {}),
                       builder.CreateIntrinsic(Intrinsic::nvvm_read_ptx_sreg_envreg2, {}));
  return builder.CreateZExt(builder.CreateIsNotNull(address), call.getType());
}

constexpr char printName[] = "vprintf";
constexpr char mallocName[] = "malloc";
constexpr char freeName[] = "free";

constexpr std::pair<Op, Value *(*)(Builder, CallInst &)> lowerings[] = {
    {Op::LaneIndex, intrinsic<Intrinsic::nvvm_read_ptx_sreg_laneid>},
    {Op::AddressSpace, addressSpace},
    {Op::GridCooperates, cooperates},
    {Op::Barrier, barrier},
    {Op::BarrierCount, countAtBarrier},
    {Op::WarpActive, intrinsic<Intrinsic::nvvm_activemask>},
    {Op::WarpSync, syncWarp},
    {Op::WarpBallot, ballot},
    {Op::WarpShuffle, shuffle},
    {Op::Printf, service<printName>},
    {Op::AssertFail, failAssertion},
    {Op::Trap, intrinsic<Intrinsic::trap>},
    {Op::Malloc, service<mallocName>},
    {Op::Free, service<freeName>},
    {Op::Clock, intrinsic<Intrinsic::nvvm_read_ptx_sreg_globaltimer>},
    {Op::Sleep, intrinsic<Intrinsic::nvvm_nanosleep>},
    {Op::EstimateRsqrt, intrinsic<Intrinsic::nvvm_rsqrt_approx_ftz_f>},
};

/// The hardware's conversion from float to 32 bits saturates by itself.
void convertDirectly(IntrinsicInst &call) {
  const bool isSigned = call.getIntrinsicID() == Intrinsic::fptosi_sat;
  if ((!isSigned && call.getIntrinsicID() != Intrinsic::fptoui_sat) ||
      !call.getType()->isIntegerTy(32) || !call.getArgOperand(0)->getType()->isFloatTy())
    return;
  call.replaceAllUsesWith(IRBuilder<>(&call).CreateIntrinsic(
      isSigned ? Intrinsic::nvvm_f2i_rz : Intrinsic::nvvm_f2ui_rz, {call.getArgOperand(0)}));
  call.eraseFromParent();
}

} // namespace

void lowerOperations(Program &program) {
  // A program may have functions of its own by these names.
  for (const char *name : {printName, mallocName, freeName})
    if (GlobalValue *own = program.module.getNamedValue(name); own && own->hasLocalLinkage())
      own->setName(std::string("own.") + name);
  for (const auto &[op, lower] : lowerings)
    replaceOperation(program.module, op, lower);
  for (Function &function : program.module)
    for (Instruction &instruction : make_early_inc_range(instructions(function)))
      if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
        convertDirectly(*call);
}

} // namespace crosslane::ptx
