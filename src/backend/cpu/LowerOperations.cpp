#include "backend/Replace.h"
#include "backend/cpu/Passes.h"
#include "backend/cpu/Services.h"
#include "backend/cpu/Target.h"
#include "backend/cpu/WatchService.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

using abi::BlockContext;

constexpr std::pair<Op, size_t> geometry[] = {
    {Op::BlockIndex, offsetof(BlockContext, blockIndex)},
    {Op::BlockSize, offsetof(BlockContext, blockSize)},
    {Op::GridSize, offsetof(BlockContext, gridSize)},
    {Op::FullBlockSize, offsetof(BlockContext, fullBlockSize)},
    {Op::GlobalOffset, offsetof(BlockContext, globalOffset)},
    {Op::GlobalSize, offsetof(BlockContext, globalSize)},
    {Op::GridDimensions, offsetof(BlockContext, dimensions)},
    {Op::GridCooperates, offsetof(BlockContext, isCooperative)},
    {Op::DynamicSharedBytes, offsetof(BlockContext, dynamicSharedBytes)},
    {Op::CoreCount, offsetof(BlockContext, cores)},
};

constexpr std::pair<Op, StringLiteral> plainServices[] = {
    {Op::Printf, "printf"}, {Op::AssertFail, "assert.fail"},
    {Op::Malloc, "malloc"}, {Op::Free, "free"},
    {Op::Clock, "clock"},   {Op::AddressSpace, "address.space"},
};

CallInst *createTrap(IRBuilderBase &builder, abi::Trap trap) {
  CallInst *call = callService(builder, "trap", builder.getVoidTy(),
                               builder.getInt32(static_cast<uint32_t>(trap)));
  call->setDoesNotReturn();
  call->addFnAttr(Attribute::NoMerge);
  call->addFnAttr(Attribute::Cold);
  return call;
}

Value *lowerAlignmentCheck(IRBuilderBase &builder, CallInst &call) {
  Value *stray = builder.CreateAnd(call.getArgOperand(0), call.getArgOperand(1));
  MDNode *unlikely = MDBuilder(builder.getContext()).createUnlikelyBranchWeights();
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(
      builder.CreateIsNotNull(stray), call.getIterator(), /*Unreachable=*/true, unlikely));
  return createTrap(builder, abi::Trap::Misaligned);
}

void lowerContextReads(Kernel &kernel) {
  for (const auto &[op, offset] : geometry)
    replaceOperation(kernel.module, op, [&](IRBuilderBase &builder, CallInst &call) {
      const size_t element = call.arg_empty() ? 0 : constantOperand(call, 0);
      LoadInst *load = loadFromContext(builder, call.getType(),
                                       offset + element * call.getType()->getIntegerBitWidth() / 8);
      if (const std::optional<ConstantRange> range = call.getRange())
        load->setMetadata(
            LLVMContext::MD_range,
            MDBuilder(builder.getContext()).createRange(range->getLower(), range->getUpper()));
      return load;
    });
  replaceOperation(kernel.module, Op::ThreadLinear, [](IRBuilderBase &builder, CallInst &call) {
    return builder.CreateLoad(call.getType(),
                              contextField(builder, offsetof(BlockContext, thread)));
  });
  replaceOperation(kernel.module, Op::SharedBase, [&](IRBuilderBase &builder, CallInst &) {
    return loadBuffer(builder, offsetof(BlockContext, shared),
                      kernel.descriptor.dynamicSharedOffset);
  });
}

} // namespace

void lowerOperations(Kernel &kernel) {
  Module &module = kernel.module;
  lowerWatches(kernel);
  lowerContextReads(kernel);
  for (const auto &[op, service] : plainServices)
    replaceOperation(module, op, [&](IRBuilderBase &builder, CallInst &call) {
      return callService(builder, service, call.getType(), SmallVector<Value *>(call.args()));
    });
  replaceOperation(module, Op::Trap, [](IRBuilderBase &builder, CallInst &) {
    return createTrap(builder, abi::Trap::Explicit);
  });
  replaceOperation(module, Op::CheckAligned, lowerAlignmentCheck);
  // A whole register, so that one thread gets the very estimate that a gang does.
  replaceOperation(module, Op::EstimateRsqrt, [&](IRBuilderBase &builder, CallInst &call) {
    Value *lanes = builder.CreateVectorSplat(kernel.instructionSet.lanes, call.getArgOperand(0));
    return builder.CreateExtractElement(createRsqrtEstimate(builder, lanes), uint64_t{0});
  });
  // A hint that the engines have acted on by now.
  replaceOperation(module, Op::Sleep, [](IRBuilderBase &, CallInst &) { return nullptr; });
}

} // namespace crosslane
