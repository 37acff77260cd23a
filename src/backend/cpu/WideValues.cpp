#include "backend/cpu/WideValues.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace crosslane {
namespace {

SmallVector<Type *> partsOf(Type *type) {
  if (auto *structure = dyn_cast<StructType>(type))
    return to_vector(structure->elements());
  const uint64_t count = type->isArrayTy() ? type->getArrayNumElements()
                                           : cast<FixedVectorType>(type)->getNumElements();
  return SmallVector<Type *>(count, type->getContainedType(0));
}

Value *takeScalars(IRBuilderBase &builder, Type *type, ArrayRef<Value *> &leaves) {
  if (isScalar(type))
    return leaves.consume_front();
  Value *whole = PoisonValue::get(type);
  for (const auto [index, partType] : enumerate(partsOf(type))) {
    Value *part = takeScalars(builder, partType, leaves);
    whole = type->isVectorTy() ? builder.CreateInsertElement(whole, part, index)
                               : builder.CreateInsertValue(whole, part, index);
  }
  return whole;
}

/// The position among an aggregate's leaves of the part that the indices name.
unsigned firstLeaf(Type *type, ArrayRef<unsigned> indices) {
  unsigned first = 0;
  for (const unsigned index : indices) {
    Type *part = GetElementPtrInst::getTypeAtIndex(type, index);
    for (unsigned earlier = 0; earlier < index; ++earlier)
      first += leafTypes(type->isStructTy() ? type->getStructElementType(earlier) : part).size();
    type = part;
  }
  return first;
}

} // namespace

bool isScalar(const Type *type) { return !type->isAggregateType() && !type->isVectorTy(); }

SmallVector<Type *, 2> leafTypes(Type *type) {
  if (isScalar(type))
    return {type};
  SmallVector<Type *, 2> leaves;
  for (Type *part : partsOf(type))
    append_range(leaves, leafTypes(part));
  return leaves;
}

std::optional<unsigned> partPosition(const Instruction &instruction) {
  if (const auto *extract = dyn_cast<ExtractValueInst>(&instruction))
    return firstLeaf(extract->getAggregateOperand()->getType(), extract->getIndices());
  if (const auto *insert = dyn_cast<InsertValueInst>(&instruction))
    return firstLeaf(insert->getType(), insert->getIndices());
  if (!isa<ExtractElementInst, InsertElementInst>(instruction))
    return std::nullopt;
  const auto *index =
      dyn_cast<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
  if (index && index->getZExtValue() < leafTypes(instruction.getOperand(0)->getType()).size())
    return index->getZExtValue();
  return std::nullopt;
}

Type *wideType(Type *type, unsigned width) {
  const auto vectors = map_to_vector(
      leafTypes(type), [&](Type *leaf) -> Type * { return FixedVectorType::get(leaf, width); });
  return vectors.size() == 1 ? vectors.front() : StructType::get(type->getContext(), vectors);
}

Values splitScalars(IRBuilderBase &builder, Value *value) {
  Type *type = value->getType();
  if (isScalar(type))
    return {value};
  Values leaves;
  for (const unsigned index : seq<unsigned>(partsOf(type).size()))
    append_range(leaves, splitScalars(builder, type->isVectorTy()
                                                   ? builder.CreateExtractElement(value, index)
                                                   : builder.CreateExtractValue(value, index)));
  return leaves;
}

Value *joinScalars(IRBuilderBase &builder, Type *type, ArrayRef<Value *> leaves) {
  return takeScalars(builder, type, leaves);
}

Values splitWide(IRBuilderBase &builder, Value *wide) {
  if (wide->getType()->isVectorTy())
    return {wide};
  Values vectors;
  for (const unsigned index : seq(wide->getType()->getStructNumElements()))
    if (Value *inserted = FindInsertedValue(wide, index))
      vectors.push_back(inserted);
    else
      vectors.push_back(builder.CreateExtractValue(wide, index));
  return vectors;
}

Value *joinWide(IRBuilderBase &builder, ArrayRef<Value *> vectors) {
  if (vectors.size() == 1)
    return vectors.front();
  Value *wide = PoisonValue::get(
      StructType::get(builder.getContext(), map_to_vector(vectors, std::mem_fn(&Value::getType))));
  for (const auto [index, vector] : enumerate(vectors))
    wide = builder.CreateInsertValue(wide, vector, index);
  return wide;
}

Value *blend(IRBuilderBase &builder, Value *mask, Value *yes, Value *no) {
  Values vectors;
  for (const auto [chosen, other] : zip(splitWide(builder, yes), splitWide(builder, no)))
    vectors.push_back(builder.CreateSelect(mask, chosen, other));
  return joinWide(builder, vectors);
}

Type *storedType(Type *type) {
  if (!type->isIntOrIntVectorTy())
    return type;
  return type->getWithNewBitWidth(std::max(8U, std::bit_ceil(type->getScalarSizeInBits())));
}

} // namespace crosslane
