#include "backend/cpu/WideValues.h"
#include "backend/instrument/Instrumenter.h"
#include "backend/instrument/Marks.h"

using namespace llvm;

namespace crosslane {

using watch::Event;

void Instrumenter::watchEntry() {
  if (&function == kernel.function)
    return;
  Instruction &first = *function.getEntryBlock().begin();
  builder.SetInsertPoint(&first);
  frame = valueFrom(emit(Event::Enter, first), builder.getInt64Ty());
  take(to_vector_of<Value *>(make_pointer_range(function.args())), first);
}

void Instrumenter::watchReturn(ReturnInst &exit) {
  if (&function == kernel.function) {
    emit(Event::Exit, exit);
    return;
  }
  if (Value *result = exit.getReturnValue())
    pass(result, exit);
  emit(Event::Leave, exit, frame);
}

/// The watcher carries taints and provenances across a call, in a slot for each scalar.
void Instrumenter::pass(ArrayRef<Value *> values, const Instruction &where) {
  unsigned slot = 0;
  for (Value *value : values)
    for (const Taint &taint : taints.of(value))
      emit(Event::Pass, where,
           {builder.getInt32(slot++), taints.exact(taint),
            value->getType()->isPointerTy() ? provenance.of(value) : builder.getInt64(0)});
}

void Instrumenter::take(ArrayRef<Value *> values, const Instruction &where) {
  unsigned slot = 0;
  for (Value *value : values) {
    ValueTaint all(leafTypes(value->getType()).size());
    for (Taint &taint : all) {
      CallInst *event = emit(Event::Take, where, builder.getInt32(slot++));
      taint = taintFrom(event);
      if (value->getType()->isPointerTy())
        provenance.set(value, provenanceFrom(event));
    }
    taints.set(value, std::move(all));
  }
}

bool Instrumenter::watchCall(CallInst &call) {
  if (const std::optional<Op> op = operationOf(&call))
    return watchOperation(call, *op);
  const SmallVector<Value *> arguments(call.args());
  const Function &callee = *call.getCalledFunction();
  if (callee.isDeclaration()) {
    if (callee.getName().starts_with(imagePrefix) && call.getType()->isVoidTy())
      use(ArrayRef(arguments).drop_back(), "is a texel's position", call);
    return false;
  }
  pass(arguments, call);
  moveAfter(call);
  if (!call.getType()->isVoidTy())
    take(&call, call);
  return true;
}

bool Instrumenter::watchOperation(CallInst &call, Op op) {
  const SmallVector<Value *> operands(call.args());
  const auto replaceBy = [&](Event event) {
    CallInst *made = emit(event, call, operands);
    replace(call, call.use_empty() ? nullptr : valueFrom(made, call.getType()));
  };
  switch (op) {
  case Op::Barrier:
  case Op::BarrierCount:
    use(operands, "is a vote", call);
    emit(Op::Watch,
         addSite({.event = Event::Arrive, .depth = roles.depthOf(*call.getParent())}, call));
    moveAfter(call);
    emit(Event::Depart, call);
    return true;
  case Op::WarpSync:
  case Op::WarpBallot:
  case Op::WarpShuffle:
    watchCollective(call);
    return true;
  case Op::Malloc:
  case Op::Free:
    use(operands, "goes to the heap", call);
    replaceBy(op == Op::Malloc ? Event::Malloc : Event::Free);
    return true;
  case Op::Printf:
    emit(Event::Print, call, operands[1]);
    return true;
  case Op::Clock:
    emit(Event::Clock, call);
    return true;
  case Op::Hint:
    replaceBy(Event::Hint);
    return true;
  case Op::Declare:
    replaceBy(Event::Declare);
    return true;
  case Op::Returning:
    replaceBy(Event::Return);
    return true;
  case Op::CheckIndex: {
    const bool isMember = cast<ConstantInt>(operands[2])->isOne();
    const watch::Site site{.event = Event::Index,
                           .traits = isMember ? watch::trait::isMember : 0,
                           .name = mark::nameOf(call)};
    emit(Op::WatchIf, addSite(site, call),
         {builder.CreateICmpUGE(operands[0], operands[1]), operands[0], operands[1]});
    replace(call, nullptr);
    return true;
  }
  default:
    return false;
  }
}

void Instrumenter::watchCollective(CallInst &call) {
  Value *mask = call.getArgOperand(0);
  const bool shuffles = isOperation(&call, Op::WarpShuffle);
  use(mask, "is a warp's mask", call);
  SmallVector<Value *> operands{mask};
  if (shuffles) {
    use(call.getArgOperand(2), "chooses a shuffle's lane", call);
    operands.append(
        {taints.exact(taints.of(call.getArgOperand(1)).front()), call.getArgOperand(2)});
  } else if (isOperation(&call, Op::WarpBallot)) {
    use(call.getArgOperand(1), "is a vote", call);
  }
  emit(Op::Watch,
       addSite({.event = Event::Meet, .traits = shuffles ? watch::trait::shuffles : 0}, call),
       operands);
  moveAfter(call);
  CallInst *event = emit(Event::Met, call);
  if (shuffles)
    taints.set(&call, {taintFrom(event)});
}

} // namespace crosslane
