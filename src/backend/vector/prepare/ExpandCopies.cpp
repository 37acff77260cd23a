#include "backend/vector/prepare/ExpandCopies.h"

#include "backend/cpu/Access.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace crosslane {
namespace {

constexpr uint64_t maxStraightElements = 16;
constexpr uint64_t maxBytesOutsidePrivate = 128;

const AllocaInst *privateVariableOf(ArrayRef<Access> accesses) {
  for (const Access &access : accesses)
    if (const auto *variable = dyn_cast<AllocaInst>(getUnderlyingObject(access.pointer)))
      return variable;
  return nullptr;
}

/// The size of the type's largest scalar.
uint64_t scalarBytes(Type *type, const DataLayout &layout) {
  uint64_t largest =
      type->getNumContainedTypes() == 0 ? layout.getTypeAllocSize(type).getFixedValue() : 1;
  for (Type *part : type->subtypes())
    largest = std::max(largest, scalarBytes(part, layout));
  return largest;
}

/// A private array stays interleaved only if it is copied by its own elements.
uint64_t elementBytes(ArrayRef<Access> accesses) {
  const AllocaInst *variable = privateVariableOf(accesses);
  const Align unit = variable ? commonAlignment(Align(8), scalarBytes(variable->getAllocatedType(),
                                                                      variable->getDataLayout()))
                              : Align(4);
  return commonAlignment(unit, accesses.front().bytes).value();
}

void moveElements(IRBuilderBase &builder, MemIntrinsic &copy, IntegerType *element,
                  ArrayRef<Value *> indices) {
  SmallVector<Value *> values;
  for (Value *index : indices) {
    if (auto *fill = dyn_cast<MemSetInst>(&copy))
      values.push_back(
          builder.CreateMul(builder.CreateZExt(fill->getValue(), element),
                            builder.getInt(APInt::getSplat(element->getBitWidth(), APInt(8, 1)))));
    else
      values.push_back(builder.CreateAlignedLoad(
          element, builder.CreateGEP(element, cast<MemTransferInst>(copy).getRawSource(), index),
          Align(), copy.isVolatile()));
  }
  for (const auto [index, value] : zip(indices, values))
    builder.CreateAlignedStore(value, builder.CreateGEP(element, copy.getRawDest(), index), Align(),
                               copy.isVolatile());
}

} // namespace

void expandCopy(MemIntrinsic &copy) {
  const SmallVector<Access, 2> accesses = accessesOf(copy);
  const uint64_t bytes = accesses.front().bytes;
  if (bytes == 0 || (bytes > maxBytesOutsidePrivate && !privateVariableOf(accesses)))
    return;
  IRBuilder<> builder(&copy);
  const uint64_t unit = elementBytes(accesses);
  IntegerType *element = builder.getIntNTy(8 * unit);
  if (bytes / unit <= maxStraightElements) {
    SmallVector<Value *> indices;
    for (uint64_t index = 0; index < bytes / unit; ++index)
      indices.push_back(builder.getInt64(index));
    moveElements(builder, copy, element, indices);
  } else if (isa<MemMoveInst>(copy)) {
    return;
  } else {
    const auto [body, index] =
        SplitBlockAndInsertSimpleForLoop(builder.getInt64(bytes / unit), copy.getIterator());
    builder.SetInsertPoint(body->getParent(), body->getIterator());
    builder.SetCurrentDebugLocation(copy.getDebugLoc());
    moveElements(builder, copy, element, index);
  }
  copy.eraseFromParent();
}

} // namespace crosslane
