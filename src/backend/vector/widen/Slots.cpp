#include "backend/vector/widen/Slots.h"

#include "backend/cpu/Target.h"

using namespace llvm;

namespace crosslane {
namespace {

/// A flag takes a bit for each lane, so that testing it for the whole gang is scalar.
Type *slotType(Type *leaf, unsigned width) {
  return leaf->isIntegerTy(1) ? IntegerType::get(leaf->getContext(), width)
                              : wideType(storedType(leaf), width);
}

/// Between a vector and the type that it has in a slot, either way.
Value *convert(IRBuilderBase &builder, Value *value, Type *type) {
  return value->getType()->getPrimitiveSizeInBits() == type->getPrimitiveSizeInBits()
             ? builder.CreateBitCast(value, type)
             : builder.CreateZExtOrTrunc(value, type);
}

Align alignmentAt(uint64_t offset) { return commonAlignment(Align(cacheLine), offset); }

} // namespace

Value *scratchAt(IRBuilderBase &builder, Value *scratch, uint64_t offset) {
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), scratch, offset);
}

uint64_t ScratchLayout::add(uint64_t bytes) {
  const uint64_t offset = alignTo(end, std::min<uint64_t>(std::bit_ceil(bytes), cacheLine));
  end = offset + bytes;
  return offset;
}

Slots::Slots(const Code &code, const Regions &regions, const Schedule &schedule,
             ScratchLayout &layout)
    : keepsOtherLanes(schedule.pace == Pace::Apart) {
  const DataLayout &data = code.kernel.module.getDataLayout();
  for (const GlobalVariable *variable : regions.slots) {
    Type *type = variable->getValueType();
    const Shape &shape = schedule.inGang.at(variable);
    Slot &slot = slots[variable];
    slot.isVarying = shape.isVarying();
    if (slot.isVarying) {
      for (Type *leaf : leafTypes(type))
        slot.offsets.push_back(layout.add(data.getTypeStoreSize(slotType(leaf, code.width))));
    } else if (shape.isUniform() && schedule.inBlock.at(variable).isUniform()) {
      slot.current = code.newVariable(type, "current");
      slot.next = code.newVariable(type, "next");
    } else {
      slot.offsets.push_back(layout.add(data.getTypeStoreSize(type)));
    }
  }
}

bool Slots::widen(Gang &gang, Instruction &instruction, Value *scratch) const {
  const auto *found = slots.find(getLoadStorePointerOperand(&instruction));
  if (found == slots.end())
    return false;
  if (auto *saving = dyn_cast<StoreInst>(&instruction))
    store(gang, found->second, saving->getValueOperand(), scratch);
  else
    gang.define(&instruction, load(gang, found->second, instruction.getType(), scratch));
  return true;
}

Value *Slots::load(Gang &gang, const Slot &slot, Type *type, Value *scratch) {
  IRBuilderBase &builder = gang.builder;
  const auto loadAt = [&](Type *stored, uint64_t offset) {
    return builder.CreateAlignedLoad(stored, scratchAt(builder, scratch, offset),
                                     alignmentAt(offset));
  };
  if (slot.current)
    return gang.read(slot.current);
  if (!slot.isVarying)
    return loadAt(type, slot.offsets.front());
  Values vectors;
  for (const auto [leaf, offset] : zip(leafTypes(type), slot.offsets))
    vectors.push_back(
        convert(builder, loadAt(slotType(leaf, gang.width), offset), wideType(leaf, gang.width)));
  return joinWide(builder, vectors);
}

void Slots::store(Gang &gang, const Slot &slot, Value *value, Value *scratch) const {
  IRBuilderBase &builder = gang.builder;
  if (slot.next) {
    gang.write(slot.next, gang.base(value));
    return;
  }
  const auto storeAt = [&](Value *stored, uint64_t offset) {
    builder.CreateAlignedStore(stored, scratchAt(builder, scratch, offset), alignmentAt(offset));
  };
  if (!slot.isVarying) {
    storeAt(gang.base(value), slot.offsets.front());
    return;
  }
  Value *wide = gang.lanes(value);
  if (keepsOtherLanes)
    wide = blend(builder, gang.mask, wide, load(gang, slot, value->getType(), scratch));
  for (auto [vector, offset] : zip(splitWide(builder, wide), slot.offsets)) {
    // One poison lane would spoil all the bits of a flag.
    Value *settled = vector->getType() == gang.maskType() ? builder.CreateFreeze(vector) : vector;
    storeAt(convert(builder, settled, slotType(vector->getType()->getScalarType(), gang.width)),
            offset);
  }
}

void Slots::publish(const Code &code) const {
  for (const auto &[variable, slot] : slots)
    if (slot.current)
      code.write(slot.current, code.read(slot.next));
}

} // namespace crosslane
