#include "backend/mncore/Integers.h"
#include "frontend/mncl/Evaluator.h"

#include <fmt/core.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace crosslane::mncl {
namespace {

void requirePlainBytes(Type *type) {
  if (type->isVectorTy() && type->isIntOrIntVectorTy(1))
    throw Rejection{"a vector of bool is not supported"};
}

Lanes allocate(Evaluator &evaluator, const AllocaInst &variable) {
  const Lanes count = evaluator.valueOf(variable.getArraySize());
  if (!count.isConstant() || (evaluator.path.fork && !variable.isStaticAlloca()))
    throw Rejection{
        "the length of an array must be known when compiling, and the same on every PE"};
  return evaluator.allocateVariable(
      variable, SaturatingMultiply<uint64_t>(
                    count.at(0), evaluator.layout.getTypeAllocSize(variable.getAllocatedType())));
}

/// An index that is not known is tried at each of these steps.
size_t strideOf(Align alignment, size_t length) {
  return std::min<size_t>(alignment.value(), std::bit_floor(length));
}

Lanes load(Evaluator &evaluator, const LoadInst &load) {
  requirePlainBytes(load.getType());
  const size_t length = evaluator.layout.getTypeStoreSize(load.getType());
  return evaluator
      .load(evaluator.valueOf(load.getPointerOperand()), length, strideOf(load.getAlign(), length))
      .as(evaluator.widthOf(load.getType()));
}

void store(Evaluator &evaluator, const StoreInst &store) {
  Type *type = store.getValueOperand()->getType();
  requirePlainBytes(type);
  Lanes value = evaluator.valueOf(store.getValueOperand());
  if (type->isIntegerTy(1))
    value = resizeMask(value, 1);
  evaluator.store(evaluator.valueOf(store.getPointerOperand()), value,
                  strideOf(store.getAlign(), value.bytes.size()));
}

Lanes indexOf(Evaluator &evaluator, const Value *index, size_t count) {
  const Lanes lanes = evaluator.valueOf(index);
  if (lanes.isConstant() && lanes.at(0) >= count && !evaluator.path.fork)
    throw Rejection{
        fmt::format("this names element {} of a vector of {}", lanes.signedAt(0), count)};
  return resize(lanes, wordBytes, Sign::Unsigned);
}

Lanes extractElement(Evaluator &evaluator, const ExtractElementInst &extraction) {
  const Lanes vector = evaluator.valueOf(extraction.getVectorOperand());
  const Lanes index = indexOf(evaluator, extraction.getIndexOperand(), vector.count());
  if (index.isConstant())
    return vector.slice(index.at(0) % vector.count());
  Lanes element = vector.slice(0);
  for (size_t lane = 1; lane < vector.count(); ++lane)
    element = select(isEqual(index, index.like(lane)), vector.slice(lane), element);
  return element;
}

Lanes insertElement(Evaluator &evaluator, const InsertElementInst &insertion) {
  Lanes vector = evaluator.valueOf(insertion.getOperand(0));
  const Lanes element = resizeMask(evaluator.valueOf(insertion.getOperand(1)), vector.width);
  const Lanes index = indexOf(evaluator, insertion.getOperand(2), vector.count());
  for (size_t lane = 0; lane < vector.count(); ++lane)
    if (!index.isConstant() || index.at(0) == lane)
      std::ranges::copy(select(isEqual(index, index.like(lane)), element, vector.slice(lane)).bytes,
                        vector.bytes.begin() + lane * vector.width);
  return vector;
}

Lanes shuffle(Evaluator &evaluator, const ShuffleVectorInst &shuffle) {
  Lanes both = evaluator.valueOf(shuffle.getOperand(0));
  both.bytes.append(resizeMask(evaluator.valueOf(shuffle.getOperand(1)), both.width).bytes);
  Lanes result{both.graph, both.width};
  for (const int lane : shuffle.getShuffleMask())
    result.bytes.append(lane < 0 ? Bytes(both.width) : both.slice(lane).bytes);
  return result;
}

size_t memberOffset(const DataLayout &layout, Type *type, ArrayRef<unsigned> indices) {
  size_t offset = 0;
  for (const unsigned index : indices) {
    auto *record = dyn_cast<StructType>(type);
    type = GetElementPtrInst::getTypeAtIndex(type, index);
    offset += record ? size_t{layout.getStructLayout(record)->getElementOffset(index)}
                     : index * size_t{layout.getTypeAllocSize(type)};
  }
  return offset;
}

Lanes extractMember(Evaluator &evaluator, const ExtractValueInst &extraction) {
  const Value *whole = extraction.getAggregateOperand();
  return evaluator.valueOf(whole)
      .slice(memberOffset(evaluator.layout, whole->getType(), extraction.getIndices()),
             evaluator.layout.getTypeStoreSize(extraction.getType()))
      .as(evaluator.widthOf(extraction.getType()));
}

Lanes insertMember(Evaluator &evaluator, const InsertValueInst &insertion) {
  Lanes whole = evaluator.valueOf(insertion.getAggregateOperand());
  const Value *member = insertion.getInsertedValueOperand();
  std::ranges::copy(
      resizeMask(evaluator.valueOf(member), evaluator.widthOf(member->getType())).bytes,
      whole.bytes.begin() +
          memberOffset(evaluator.layout, insertion.getType(), insertion.getIndices()));
  return whole;
}

Lanes call(Evaluator &evaluator, const CallInst &call) {
  if (call.isInlineAsm())
    throw Rejection{"inline assembly is not supported"};
  const auto *named = dyn_cast<Function>(call.getCalledOperand());
  const Function &callee =
      named ? *named : evaluator.functionAt(evaluator.valueOf(call.getCalledOperand()));
  if (callee.getFunctionType() != call.getFunctionType())
    throw Rejection{"this call's arguments are not those that its function takes"};
  if (callee.isIntrinsic())
    return evaluateIntrinsic(evaluator, call);
  if (callee.isDeclaration())
    return evaluateBuiltin(evaluator, call, callee.getName());
  SmallVector<Lanes, 4> arguments;
  for (const Value *argument : call.args())
    arguments.push_back(evaluator.valueOf(argument));
  return evaluator.call(callee, arguments);
}

} // namespace

Lanes evaluateInstruction(Evaluator &evaluator, const Instruction &instruction) {
  switch (instruction.getOpcode()) {
  case Instruction::Alloca:
    return allocate(evaluator, cast<AllocaInst>(instruction));
  case Instruction::Load:
    return load(evaluator, cast<LoadInst>(instruction));
  case Instruction::Store:
    store(evaluator, cast<StoreInst>(instruction));
    return {};
  case Instruction::GetElementPtr:
    return evaluator.elementAddress(cast<GEPOperator>(instruction));
  case Instruction::ExtractElement:
    return extractElement(evaluator, cast<ExtractElementInst>(instruction));
  case Instruction::InsertElement:
    return insertElement(evaluator, cast<InsertElementInst>(instruction));
  case Instruction::ShuffleVector:
    return shuffle(evaluator, cast<ShuffleVectorInst>(instruction));
  case Instruction::ExtractValue:
    return extractMember(evaluator, cast<ExtractValueInst>(instruction));
  case Instruction::InsertValue:
    return insertMember(evaluator, cast<InsertValueInst>(instruction));
  case Instruction::Call:
    return call(evaluator, cast<CallInst>(instruction));
  case Instruction::Freeze:
    return evaluator.valueOf(instruction.getOperand(0));
  default:
    return evaluateOperator(evaluator, cast<Operator>(instruction));
  }
}

} // namespace crosslane::mncl
