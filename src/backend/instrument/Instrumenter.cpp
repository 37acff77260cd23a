#include "backend/instrument/Instrumenter.h"

#include "backend/instrument/Marks.h"
#include "backend/instrument/Passes.h"

#include <llvm/ADT/PostOrderIterator.h>

using namespace llvm;

namespace crosslane {
namespace {

using watch::Event;

SmallVector<Value *> findTaintSources(Function &function, bool isKernel) {
  SmallVector<Value *> sources;
  if (!isKernel)
    append_range(sources, make_pointer_range(function.args()));
  for (Instruction &instruction : instructions(function)) {
    const auto *load = dyn_cast<LoadInst>(&instruction);
    if (load ? !isInArgumentBuffer(load->getPointerOperand())
             : instruction.hasMetadata(mark::unset) || instruction.mayReadOrWriteMemory())
      sources.push_back(&instruction);
  }
  return sources;
}

Value *toWord(IRBuilderBase &builder, Value *value) {
  Type *type = value->getType();
  if (type->isPointerTy())
    return builder.CreatePtrToInt(value, builder.getInt64Ty());
  return builder.CreateZExt(
      builder.CreateBitCast(value, builder.getIntNTy(type->getScalarSizeInBits())),
      builder.getInt64Ty());
}

bool isArithmetic(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return instruction.getType()->isFloatingPointTy() &&
         (isa<BinaryOperator, FPTruncInst>(instruction) ||
          (call && call->getCalledFunction()->isDeclaration()));
}

} // namespace

Instrumenter::Instrumenter(Kernel &kernel, Function &function)
    : kernel(kernel), function(function), sites(*kernel.sites), builder(function.getContext()),
      roles(function, !kernel.variant.debuggable),
      taints(builder, findTaintSources(function, &function == kernel.function)),
      provenance(kernel, function) {}

void Instrumenter::run() {
  SmallVector<SmallVector<Instruction *>, 0> blocks;
  for (BasicBlock *block : ReversePostOrderTraversal(&function))
    blocks.push_back(to_vector(make_pointer_range(*block)));
  watchEntry();
  for (const ArrayRef<Instruction *> block : blocks) {
    alignments.emplace(*block.front()->getParent());
    for (Instruction *instruction : block)
      visit(*instruction);
  }
  taints.finishPhis();
  provenance.finishPhis();
  for (const auto &[instruction, replacement] : replaced) {
    if (replacement)
      instruction->replaceAllUsesWith(replacement);
    instruction->eraseFromParent();
  }
}

void Instrumenter::visit(Instruction &instruction) {
  builder.SetInsertPoint(&instruction);
  // The watcher must be told the very address that a stray index gives.
  if (auto *step = dyn_cast<GetElementPtrInst>(&instruction))
    step->setNoWrapFlags(GEPNoWrapFlags::none());
  auto *call = dyn_cast<CallInst>(&instruction);
  if (watchAccess(instruction) || (call && watchCall(*call)))
    return;
  if (instruction.hasMetadata(mark::unset) || instruction.hasMetadata(mark::read)) {
    watchMark(cast<FreezeInst>(instruction));
  } else if (auto *exit = dyn_cast<ReturnInst>(&instruction)) {
    watchReturn(*exit);
  } else if (instruction.isTerminator()) {
    if (instruction.getNumSuccessors() > 1)
      use(instruction.getOperand(0), "decides a branch", instruction);
  } else {
    taints.propagate(instruction);
    if (kernel.variant.watching == Watching::NonFiniteResults && isArithmetic(instruction))
      watchNonFinite(instruction);
  }
}

uint32_t Instrumenter::addSite(watch::Site site, const Instruction &where) {
  // Blocks of two functions cannot be compared.
  if (&function == kernel.function)
    site.order = roles.orderOf(*where.getParent());
  return sites.add(std::move(site), where);
}

CallInst *Instrumenter::emit(Op op, uint32_t site, ArrayRef<Value *> operands) {
  SmallVector<Value *> words{builder.getInt32(site)};
  for (Value *operand : operands)
    words.push_back(toWord(builder, operand));
  words.resize(1 + watch::operandCount, PoisonValue::get(builder.getInt64Ty()));
  return createOperation(builder, op, words);
}

CallInst *Instrumenter::emit(Event event, const Instruction &where, ArrayRef<Value *> operands) {
  return emit(Op::Watch, addSite({.event = event}, where), operands);
}

Value *Instrumenter::valueFrom(CallInst *event, Type *type) {
  Value *word = builder.CreateExtractValue(event, 0);
  if (type->isPointerTy())
    return builder.CreateIntToPtr(word, type);
  return builder.CreateBitCast(
      builder.CreateTrunc(word, builder.getIntNTy(type->getScalarSizeInBits())), type);
}

Taint Instrumenter::taintFrom(CallInst *event) {
  return {builder.CreateTrunc(builder.CreateExtractValue(event, 1), builder.getInt32Ty())};
}

Value *Instrumenter::provenanceFrom(CallInst *event) {
  return builder.CreateExtractValue(event, 2);
}

void Instrumenter::moveAfter(Instruction &instruction) {
  builder.SetInsertPoint(instruction.getParent(), std::next(instruction.getIterator()));
  builder.SetCurrentDebugLocation(instruction.getDebugLoc());
}

void Instrumenter::use(ArrayRef<Value *> values, StringRef purpose, const Instruction &where) {
  if (Value *bits = taints.ofAll(values).bits)
    emit(Op::WatchIf, addSite({.event = Event::Use, .name = purpose.str()}, where), bits);
}

void Instrumenter::replace(Instruction &instruction, Value *replacement) {
  replaced.emplace_back(&instruction, replacement);
}

void Instrumenter::watchMark(FreezeInst &mark) {
  using namespace watch::taint;
  const std::optional<uint32_t> declared = mark::numberOf(mark, mark::unset);
  const uint32_t object = declared ? *declared : *mark::numberOf(mark, mark::read);
  const auto origin = [&] { return addSite({.object = object}, mark) << originShift; };
  if (declared) {
    taints.set(&mark, {{builder.getInt32(origin() | unread | bytes)}});
    replace(mark, Constant::getNullValue(mark.getType()));
    return;
  }
  Taint taint = taints.of(mark.getOperand(0)).front();
  if (taint.bits)
    taint.bits = builder.CreateSelect(
        builder.CreateIsNull(builder.CreateAnd(taint.bits, unread)), taint.bits,
        builder.CreateOr(builder.CreateAnd(taint.bits, bytes | computed), origin()));
  taints.set(&mark, {taint});
}

void Instrumenter::watchNonFinite(Instruction &instruction) {
  SmallVector<Value *> numbers{&instruction};
  copy_if(instruction.operand_values(), std::back_inserter(numbers),
          [](const Value *value) { return value->getType()->isFloatingPointTy(); });
  if (numbers.size() == 1)
    return;
  moveAfter(instruction);
  const auto isFinite = [&](Value *number) {
    return builder.CreateFCmpOLT(builder.CreateUnaryIntrinsic(Intrinsic::fabs, number),
                                 ConstantFP::getInfinity(number->getType()));
  };
  Value *isNew = builder.CreateNot(isFinite(&instruction));
  for (Value *input : drop_begin(numbers))
    isNew = builder.CreateAnd(isNew, isFinite(input));
  SmallVector<Value *> operands{isNew};
  for (Value *number : ArrayRef(numbers).take_front(watch::operandCount - 1))
    operands.push_back(builder.CreateFPCast(number, builder.getDoubleTy()));
  const auto *call = dyn_cast<CallInst>(&instruction);
  // A function's name comes before its type: llvm.sqrt.f32
  const StringRef name =
      call ? call->getCalledFunction()->getName().rsplit('.').first.rsplit('.').second
           : instruction.getOpcodeName();
  const auto inputs = static_cast<uint32_t>(operands.size() - 2);
  emit(Op::WatchIf,
       addSite({.event = Event::NonFinite, .bytes = inputs, .name = name.str()}, instruction),
       operands);
}

void instrumentKernel(Kernel &kernel) {
  if (!kernel.sites)
    return;
  for (Function &function : kernel.module)
    if (!function.isDeclaration())
      Instrumenter(kernel, function).run();
}

} // namespace crosslane
