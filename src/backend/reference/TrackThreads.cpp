#include "backend/cpu/Services.h"
#include "backend/cpu/Target.h"
#include "backend/reference/Debugging.h"
#include "compiler/DebugAbi.h"

#include <llvm/IR/DebugInfoMetadata.h>

using namespace llvm;

namespace crosslane {
namespace {

using abi::DebuggedThread;
using abi::ThreadState;

/// Every service that may let another thread run.
constexpr std::pair<StringLiteral, ThreadState> waits[] = {
    {"thread.gather", ThreadState::AtStart},    {"thread.step", ThreadState::Ready},
    {"thread.access", ThreadState::Ready},      {"thread.poll", ThreadState::Ready},
    {"thread.barrier", ThreadState::AtBarrier}, {"thread.collective", ThreadState::AtCollective},
};

Function *findService(Module &module, StringRef name) {
  return module.getFunction((abi::servicePrefix + name).str());
}

Value *framePointer(IRBuilderBase &builder) {
  return builder.CreateIntrinsic(Intrinsic::frameaddress, builder.getPtrTy(), builder.getInt32(0));
}

Value *threadRecord(IRBuilderBase &builder, size_t offset = 0) {
  Value *frame = builder.CreatePtrToInt(framePointer(builder), builder.getInt64Ty());
  Value *span = builder.CreateAnd(frame, ~uint64_t{abi::debugSpanBytes - 1});
  return builder.CreateIntToPtr(
      builder.CreateAdd(span, builder.getInt64(abi::debuggedThreadOffset + offset)),
      builder.getPtrTy());
}

void setState(IRBuilderBase &builder, ThreadState state) {
  builder.CreateStore(builder.getInt64(static_cast<uint64_t>(state)),
                      threadRecord(builder, offsetof(DebuggedThread, state)));
}

/// A function of its own, since its frame then leads to the caller's registers.
void recordWaits(Kernel &kernel, Function &service, StringRef name, ThreadState state) {
  Function *wrapper = Function::Create(service.getFunctionType(), GlobalValue::InternalLinkage,
                                       "crosslane.wait." + name, kernel.module);
  retarget(*wrapper, kernel.instructionSet);
  service.replaceAllUsesWith(wrapper);
  IRBuilder<> builder(BasicBlock::Create(wrapper->getContext(), "", wrapper));
  builder.CreateStore(framePointer(builder),
                      threadRecord(builder, offsetof(DebuggedThread, waitingFrame)));
  setState(builder, state);
  Value *result =
      builder.CreateCall(&service, SmallVector<Value *>(make_pointer_range(wrapper->args())));
  setState(builder, ThreadState::Running);
  if (result->getType()->isVoidTy())
    builder.CreateRetVoid();
  else
    builder.CreateRet(result);
}

/// The first instruction after those that put the parameters in their variables.
Instruction &firstStatement(Function &thread) {
  BasicBlock &entry = thread.getEntryBlock();
  return *find_if(entry, [](const Instruction &instruction) {
    return instruction.isTerminator() || instruction.getDebugLoc();
  });
}

void markBeginning(Function &thread) {
  Instruction &first = firstStatement(thread);
  IRBuilder<> builder(&first);
  Type *none = builder.getVoidTy();
  builder.SetCurrentDebugLocation({}); // So a breakpoint on the kernel comes after these.
  callService(builder, "debug.thread.begin", none, threadRecord(builder));
  callService(builder, "thread.gather", none);
  const DILocation *location = first.getDebugLoc();
  while (location && location->getInlinedAt())
    location = location->getInlinedAt();
  builder.SetCurrentDebugLocation(location);
  callService(builder, "debug.thread.enter", none, threadRecord(builder));
}

void markEnds(Function &thread) {
  for (BasicBlock &block : thread)
    if (isa<ReturnInst>(block.getTerminator())) {
      IRBuilder<> builder(block.getTerminator());
      callService(builder, "debug.thread.end", builder.getVoidTy());
      callService(builder, "thread.exit", builder.getVoidTy());
    }
}

void markBlock(Kernel &kernel, CallInst &run) {
  IRBuilder<> builder(&run);
  callService(builder, "debug.block.begin", builder.getVoidTy(),
              builder.getInt32(kernel.unit.warpSize));
  builder.SetInsertPoint(run.getNextNode());
  callService(builder, "debug.block.end", builder.getVoidTy());
}

} // namespace

void trackThreads(Kernel &kernel) {
  if (!kernel.variant.debuggable)
    return;
  auto &run = *cast<CallInst>(findService(kernel.module, "run.threads")->user_back());
  auto &thread = *cast<Function>(run.getArgOperand(1));
  markBlock(kernel, run);
  markBeginning(thread);
  markEnds(thread);
  for (const auto &[name, state] : waits)
    if (Function *service = findService(kernel.module, name))
      recordWaits(kernel, *service, name, state);
  for (Function &function : kernel.module)
    if (!function.isDeclaration())
      function.addFnAttr("frame-pointer", "all");
}

} // namespace crosslane
