#include "backend/vector/widen/Scattered.h"

#include "backend/cpu/Target.h"
#include "backend/vector/prepare/Buffers.h"
#include "backend/vector/prepare/Passes.h"
#include "backend/vector/widen/Transpose.h"
#include "backend/vector/widen/Widen.h"

using namespace llvm;

namespace crosslane {
namespace {

Value *fieldAddresses(Gang &gang, Instruction &access, unsigned field) {
  Value *elements = gang.lanes(getLoadStorePointerOperand(&access));
  return field == 0 ? elements
                    : gang.builder.CreateConstGEP1_32(getLoadStoreType(&access)->getScalarType(),
                                                      elements, field);
}

/// The one operand of an address step or an extension in which lanes differ.
Use *onlyVaryingOperand(const Gang &gang, Value *value) {
  if (!isa<GetElementPtrInst, SExtInst, ZExtInst, AddrSpaceCastInst>(value) ||
      !gang.shapes[value].isVarying())
    return nullptr;
  auto differing = make_filter_range(cast<Instruction>(value)->operands(),
                                     [&](const Use &use) { return !gang.isUniform(use.get()); });
  return hasSingleElement(differing) ? &*differing.begin() : nullptr;
}

/// Each lane's value as a scalar, computed from as narrow a vector as can be. An inactive lane
/// takes 0 if that is safe, or else an active one's value, so that its address is valid.
Values ofEachLane(Gang &gang, Value *value, bool zeroIsSafe = false) {
  IRBuilderBase &builder = gang.builder;
  Values scalars;
  if (const Use *source = onlyVaryingOperand(gang, value)) {
    for (Value *part : ofEachLane(gang, source->get(), zeroIsSafe))
      scalars.push_back(gang.copy(*cast<Instruction>(value), [&](Value *operand) {
        return operand == source->get() ? part : gang.base(operand);
      }));
    return scalars;
  }
  Value *vector = gang.lanes(value);
  if (!gang.allOn())
    vector = builder.CreateSelect(gang.mask, vector,
                                  zeroIsSafe ? Constant::getNullValue(vector->getType())
                                             : gang.splat(gang.ofLastLane(value)));
  for (unsigned lane = 0; lane < gang.width; ++lane)
    scalars.push_back(builder.CreateExtractElement(vector, lane));
  return scalars;
}

/// Whether the load indexes an argument itself, whose first byte is known to be readable.
bool indexesBuffer(const Gang &gang, LoadInst &load) {
  auto *address = dyn_cast<GetElementPtrInst>(load.getPointerOperand());
  // One element aligned to its size cannot reach the next page.
  return address && address->getNumIndices() == 1 && isa<LoadInst>(address->getPointerOperand()) &&
         onlyVaryingOperand(gang, address) && separateBufferOf(gang.kernel, address) &&
         load.getDataLayout().getTypeStoreSize(load.getType()) <=
             gang.kernel.variant.argumentAlignment;
}

Value *loadLaneByLane(Gang &gang, LoadInst &load) {
  IRBuilderBase &builder = gang.builder;
  Values parts;
  for (Value *address : ofEachLane(gang, load.getPointerOperand(), indexesBuffer(gang, load)))
    parts.push_back(builder.CreateAlignedLoad(load.getType(), address, Align()));
  if (load.getType()->isVectorTy())
    return joinWide(builder, fieldsOfLanes(builder, parts));
  return joinScalars(builder, wideType(load.getType(), gang.width), parts);
}

} // namespace

Value *gather(Gang &gang, LoadInst &load, Frequency frequency) {
  Type *element = load.getType()->getScalarType();
  const bool hasInstruction =
      hasGather(gang.kernel.instructionSet, load.getDataLayout().getTypeStoreSize(element));
  if (frequency == Frequency::Always &&
      (load.getType()->isVectorTy() || !hasInstruction || !hostGathersQuickly()))
    // Of a wide gang in a tree over shared memory, few lanes are left.
    return gang.allOn() || !isBlockLocal(load) || gang.width <= 2 * gang.kernel.instructionSet.lanes
               ? loadLaneByLane(gang, load)
               : forEachThread(gang, load);
  if (!hasInstruction)
    return forEachThread(gang, load);
  Type *type = wideType(element, gang.width);
  Values vectors;
  // Zeros, so that the instruction does not wait for its register's last value.
  for (const unsigned field : seq<unsigned>(leafTypes(load.getType()).size()))
    vectors.push_back(gang.builder.CreateMaskedGather(
        type, fieldAddresses(gang, load, field), Align(), gang.mask, Constant::getNullValue(type)));
  return joinWide(gang.builder, vectors);
}

void scatter(Gang &gang, StoreInst &store, Frequency frequency) {
  IRBuilderBase &builder = gang.builder;
  Value *value = store.getValueOperand();
  if (frequency == Frequency::Always && gang.allOn() && transposesInQuads(value->getType())) {
    const Values parts = lanesOfFields(builder, splitWide(builder, gang.lanes(value)));
    for (const auto &[part, address] : zip(parts, ofEachLane(gang, store.getPointerOperand())))
      builder.CreateAlignedStore(part, address, Align());
  } else if (hasScatter(gang.kernel.instructionSet, store.getDataLayout().getTypeStoreSize(
                                                        value->getType()->getScalarType()))) {
    for (const auto [field, vector] : enumerate(splitWide(builder, gang.lanes(value))))
      builder.CreateMaskedScatter(vector, fieldAddresses(gang, store, field), Align(), gang.mask);
  } else {
    forEachThread(gang, store);
  }
}

} // namespace crosslane
