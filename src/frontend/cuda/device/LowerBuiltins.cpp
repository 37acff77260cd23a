#include "frontend/cuda/device/Passes.h"
#include "ir/Operations.h"

#include <llvm/IR/InlineAsm.h>

using namespace llvm;

namespace crosslane {
namespace {

struct Site {
  IRBuilder<> &builder;
  CallInst &call;
  uint32_t warpSize;
};

template <Op op> Value *withSameOperands(const Site &site) {
  const SmallVector<Value *> operands(site.call.args());
  return createOperation(site.builder, op, operands);
}

template <Op op> Value *withoutOperands(const Site &site) {
  Value *result = createOperation(site.builder, op);
  Type *type = site.call.getType();
  return type->isVoidTy() ? result : site.builder.CreateTrunc(result, type);
}

template <Op op, unsigned dimension> Value *coordinate(const Site &site) {
  return createOperation(site.builder, op, site.builder.getInt32(dimension));
}

template <AddressSpace space> Value *isInSpace(const Site &site) {
  return site.builder.CreateICmpEQ(withSameOperands<Op::AddressSpace>(site),
                                   site.builder.getInt32(space));
}

Value *fence(IRBuilder<> &builder, StringRef scope) {
  return builder.CreateFence(AtomicOrdering::SequentiallyConsistent,
                             builder.getContext().getOrInsertSyncScopeID(scope));
}

Value *warpSync(const Site &site) {
  Value *mask = site.builder.CreateZExt(site.call.getArgOperand(0), site.builder.getInt64Ty());
  return createOperation(site.builder, Op::WarpSync, mask);
}

Value *countAtBarrier(const Site &site, Value *predicate) {
  return createOperation(site.builder, Op::BarrierCount,
                         site.builder.CreateZExt(predicate, site.builder.getInt32Ty()));
}

Value *barrierCount(const Site &site) { return countAtBarrier(site, site.call.getArgOperand(1)); }

Value *barrierAny(const Site &site) { return site.builder.CreateIsNotNull(barrierCount(site)); }

Value *barrierAll(const Site &site) {
  Value *dissents = site.builder.CreateNot(site.call.getArgOperand(1));
  return site.builder.CreateIsNull(countAtBarrier(site, dissents));
}

struct Builtin {
  StringLiteral name;
  Value *(*lower)(const Site &);
};

constexpr Builtin builtins[] = {
    {"vprintf", withSameOperands<Op::Printf>},
    {"malloc", withSameOperands<Op::Malloc>},
    {"free", withSameOperands<Op::Free>},
    {"abort", withoutOperands<Op::Trap>},
    {"llvm.trap", withoutOperands<Op::Trap>},
    {"llvm.debugtrap", withoutOperands<Op::Trap>},
    {"llvm.readcyclecounter", withoutOperands<Op::Clock>},
    {"llvm.nvvm.barrier.cta.sync.aligned.all", withoutOperands<Op::Barrier>},
    {"llvm.nvvm.barrier.cta.sync.all", withoutOperands<Op::Barrier>},
    {"llvm.nvvm.barrier.cta.red.popc.aligned.all", barrierCount},
    {"llvm.nvvm.barrier.cta.red.or.aligned.all", barrierAny},
    {"llvm.nvvm.barrier.cta.red.and.aligned.all", barrierAll},
    {"llvm.nvvm.bar.warp.sync", warpSync},
    {"llvm.nvvm.membar.cta", [](const Site &site) { return fence(site.builder, "block"); }},
    {"llvm.nvvm.membar.gl", [](const Site &site) { return fence(site.builder, "device"); }},
    {"llvm.nvvm.membar.sys", [](const Site &site) { return fence(site.builder, ""); }},
    // A texture or surface reference is a variable that holds an object.
    {"llvm.nvvm.texsurf.handle.internal.p1",
     [](const Site &site) -> Value * {
       return site.builder.CreateLoad(site.call.getType(), site.call.getArgOperand(0));
     }},
    {"llvm.nvvm.isspacep.global", isInSpace<GlobalSpace>},
    {"llvm.nvvm.isspacep.shared", isInSpace<SharedSpace>},
    {"llvm.nvvm.isspacep.const", isInSpace<ConstantSpace>},
    {"llvm.nvvm.isspacep.local", isInSpace<PrivateSpace>},
    {"llvm.nvvm.read.ptx.sreg.tid.x", coordinate<Op::ThreadIndex, 0>},
    {"llvm.nvvm.read.ptx.sreg.tid.y", coordinate<Op::ThreadIndex, 1>},
    {"llvm.nvvm.read.ptx.sreg.tid.z", coordinate<Op::ThreadIndex, 2>},
    {"llvm.nvvm.read.ptx.sreg.ctaid.x", coordinate<Op::BlockIndex, 0>},
    {"llvm.nvvm.read.ptx.sreg.ctaid.y", coordinate<Op::BlockIndex, 1>},
    {"llvm.nvvm.read.ptx.sreg.ctaid.z", coordinate<Op::BlockIndex, 2>},
    {"llvm.nvvm.read.ptx.sreg.ntid.x", coordinate<Op::BlockSize, 0>},
    {"llvm.nvvm.read.ptx.sreg.ntid.y", coordinate<Op::BlockSize, 1>},
    {"llvm.nvvm.read.ptx.sreg.ntid.z", coordinate<Op::BlockSize, 2>},
    {"llvm.nvvm.read.ptx.sreg.nctaid.x", coordinate<Op::GridSize, 0>},
    {"llvm.nvvm.read.ptx.sreg.nctaid.y", coordinate<Op::GridSize, 1>},
    {"llvm.nvvm.read.ptx.sreg.nctaid.z", coordinate<Op::GridSize, 2>},
    {"llvm.nvvm.read.ptx.sreg.laneid", withoutOperands<Op::LaneIndex>},
    {"llvm.nvvm.read.ptx.sreg.clock", withoutOperands<Op::Clock>},
    {"llvm.nvvm.read.ptx.sreg.clock64", withoutOperands<Op::Clock>},
    {"llvm.nvvm.read.ptx.sreg.globaltimer", withoutOperands<Op::Clock>},
    {"llvm.nvvm.read.ptx.sreg.warpsize",
     [](const Site &site) -> Value * { return site.builder.getInt32(site.warpSize); }},
};

/// Barriers other than 0 pair up parts of a block, which the operation cannot express.
bool isNamedBarrier(const CallInst &call, StringRef name) {
  if (!name.starts_with("llvm.nvvm.barrier."))
    return false;
  const auto *number = dyn_cast<ConstantInt>(call.getArgOperand(0));
  return !number || !number->isZero();
}

/// Assembly without instructions is a barrier to the compiler, and its outputs are its inputs.
Value *lowerEmptyAssembly(IRBuilder<> &builder, CallInst &call, const InlineAsm &assembly) {
  Value *barrier =
      assembly.getConstraintString().contains("~{memory}") ? fence(builder, "block") : nullptr;
  if (call.getType()->isVoidTy())
    return barrier ? barrier : builder.getTrue();

  Value *result = Constant::getNullValue(call.getType());
  unsigned operand = 0;
  for (const InlineAsm::ConstraintInfo &constraint : assembly.ParseConstraints()) {
    unsigned output = 0;
    if (constraint.Type == InlineAsm::isInput &&
        !StringRef(constraint.Codes.front()).getAsInteger(10, output)) {
      Value *input = call.getArgOperand(operand);
      result =
          call.getType()->isStructTy() ? builder.CreateInsertValue(result, input, output) : input;
    }
    operand += constraint.hasArg() ? 1 : 0;
  }
  return result;
}

Value *lowerCall(CallInst &call, uint32_t warpSize) {
  IRBuilder<> builder(&call);
  if (const auto *assembly = dyn_cast<InlineAsm>(call.getCalledOperand()))
    return assembly->getAsmString().trim().empty() ? lowerEmptyAssembly(builder, call, *assembly)
                                                   : nullptr;
  const Function *callee = call.getCalledFunction();
  if (!callee || !callee->isDeclaration())
    return nullptr;
  const StringRef name = callee->getName();
  const Builtin *builtin = find_if(builtins, [&](const Builtin &row) { return row.name == name; });
  if (builtin == std::end(builtins) || isNamedBarrier(call, name))
    return nullptr;
  return builtin->lower({builder, call, warpSize});
}

/// Vtables name these in the slots that must never be called.
void defineVirtualTraps(Module &module) {
  for (const StringRef name : {"__cxa_pure_virtual", "__cxa_deleted_virtual"}) {
    Function *function = module.getFunction(name);
    if (!function || !function->isDeclaration())
      continue;
    function->setLinkage(GlobalValue::LinkOnceODRLinkage);
    IRBuilder<> builder(BasicBlock::Create(module.getContext(), "", function));
    createOperation(builder, Op::Trap);
    builder.CreateUnreachable();
  }
}

} // namespace

void lowerBuiltins(CudaUnit &unit) {
  rewriteEach<CallInst>(unit.module,
                        [&](CallInst &call) { return lowerCall(call, unit.job.warpSize); });
  defineVirtualTraps(unit.module);
}

} // namespace crosslane
