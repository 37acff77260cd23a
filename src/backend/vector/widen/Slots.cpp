#include "backend/vector/widen/Slots.h"

using namespace llvm;

namespace crosslane {
namespace {

constexpr uint64_t cacheLine = 64;

Value *at(IRBuilderBase &builder, Value *scratch, uint64_t offset) {
  return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), scratch, offset);
}

Align alignmentAt(uint64_t offset) { return commonAlignment(Align(cacheLine), offset); }

} // namespace

uint64_t ScratchLayout::add(uint64_t bytes) {
  const uint64_t offset = alignTo(end, std::min(std::bit_ceil(bytes), cacheLine));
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
        slot.offsets.push_back(
            layout.add(data.getTypeStoreSize(wideType(storedType(leaf), code.width))));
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
    return builder.CreateAlignedLoad(stored, at(builder, scratch, offset), alignmentAt(offset));
  };
  if (slot.current)
    return gang.read(slot.current);
  if (!slot.isVarying)
    return loadAt(type, slot.offsets.front());
  Values vectors;
  for (const auto [leaf, offset] : zip(leafTypes(type), slot.offsets)) {
    Type *wide = wideType(leaf, gang.width);
    vectors.push_back(builder.CreateTrunc(loadAt(storedType(wide), offset), wide));
  }
  return joinWide(builder, vectors);
}

void Slots::store(Gang &gang, const Slot &slot, Value *value, Value *scratch) const {
  IRBuilderBase &builder = gang.builder;
  if (slot.next) {
    gang.write(slot.next, gang.base(value));
    return;
  }
  const Values parts =
      slot.isVarying ? splitWide(builder, gang.lanes(value)) : Values{gang.base(value)};
  for (auto [part, offset] : zip(parts, slot.offsets)) {
    Value *address = at(builder, scratch, offset);
    Value *stored = slot.isVarying ? builder.CreateZExt(part, storedType(part->getType())) : part;
    if (keepsOtherLanes)
      stored = builder.CreateSelect(
          gang.mask, stored,
          builder.CreateAlignedLoad(stored->getType(), address, alignmentAt(offset)));
    builder.CreateAlignedStore(stored, address, alignmentAt(offset));
  }
}

void Slots::publish(const Code &code) const {
  for (const auto &[variable, slot] : slots)
    if (slot.current)
      code.write(slot.current, code.read(slot.next));
}

} // namespace crosslane
