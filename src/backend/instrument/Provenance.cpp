#include "backend/instrument/Provenance.h"

#include "backend/instrument/SiteTable.h"

using namespace llvm;

namespace crosslane {
namespace {

/// What isolateKernel made of a local pointer's offset: an `and`, and a step by that.
Value *localPointerFrom(Value *offset) {
  for (unsigned step = 0; step < 2 && offset; ++step)
    offset = offset->hasOneUser() ? *offset->user_begin() : nullptr;
  return offset;
}

} // namespace

Provenance::Provenance(Kernel &kernel, Function &function) : kernel(kernel), function(function) {
  if (&function == kernel.function)
    findArguments(function);
}

Value *Provenance::ofObject(uint32_t index) const {
  return ConstantInt::get(Type::getInt64Ty(function.getContext()), watch::objectProvenance + index);
}

void Provenance::findArguments(Function &function) {
  using Kind = watch::Object::Kind;
  known[function.getArg(0)] = ofObject(kernel.sites->add({.kind = Kind::ArgumentBuffer}));
  for (Instruction &instruction : function.getEntryBlock()) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    int64_t offset = 0;
    if (!load || GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset,
                                                  load->getDataLayout()) != function.getArg(0))
      continue;
    for (const auto [index, argument] : enumerate(kernel.signature.arguments)) {
      Value *pointer = argument.kind == ArgumentKind::Buffer         ? load
                       : argument.kind == ArgumentKind::LocalPointer ? localPointerFrom(load)
                                                                     : nullptr;
      if (!pointer || argument.offset != offset)
        continue;
      watch::Object object{.kind = Kind::Argument,
                           .name = argument.name,
                           .position = index,
                           .isConstant = is_contained(argument.qualifiers, "constant")};
      if (const uint64_t bytes = kernel.sites->argumentElementBytes.lookup(argument.name))
        object.strides = {bytes};
      known[pointer] = ofObject(kernel.sites->add(std::move(object)));
    }
  }
}

Value *Provenance::of(Value *pointer) {
  if (Value *found = known.lookup(pointer))
    return found;
  Value *found = find(pointer);
  return known[pointer] = found;
}

Value *Provenance::find(Value *pointer) {
  if (isa<GEPOperator, AddrSpaceCastOperator>(pointer))
    return of(cast<User>(pointer)->getOperand(0));
  if (auto *variable = dyn_cast<GlobalVariable>(pointer))
    return ofObject(kernel.sites->objectOf(*variable));
  auto *instruction = dyn_cast<Instruction>(pointer);
  IRBuilder<> builder(function.getContext());
  if (auto *phi = dyn_cast<PHINode>(pointer)) {
    builder.SetInsertPoint(phi);
    phis.push_back(phi);
    return builder.CreatePHI(builder.getInt64Ty(), phi->getNumIncomingValues());
  }
  builder.SetInsertPoint(instruction ? *instruction->getInsertionPointAfterDef()
                                     : function.getEntryBlock().getFirstInsertionPt());
  if (auto *select = dyn_cast<SelectInst>(pointer))
    return builder.CreateSelect(select->getCondition(), of(select->getTrueValue()),
                                of(select->getFalseValue()));
  Value *address = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  return isa<AllocaInst>(pointer)
             ? builder.CreateAdd(address, builder.getInt64(watch::privateProvenance))
             : address;
}

void Provenance::finishPhis() {
  while (!phis.empty()) {
    PHINode *phi = phis.pop_back_val();
    auto *own = cast<PHINode>(known.at(phi));
    for (const auto [block, value] : zip(phi->blocks(), phi->incoming_values()))
      own->addIncoming(of(value), block);
  }
}

uint32_t elementBytesOf(const Value *pointer, const DataLayout &layout) {
  uint32_t bytes = 0;
  while (const auto *step = dyn_cast<GEPOperator>(pointer)) {
    // SROA's steps count bytes.
    if (!step->getSourceElementType()->isIntegerTy(8) || !step->hasAllConstantIndices())
      bytes = layout.getTypeAllocSize(step->getSourceElementType());
    pointer = step->getPointerOperand();
  }
  return bytes;
}

} // namespace crosslane
