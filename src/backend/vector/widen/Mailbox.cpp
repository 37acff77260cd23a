#include "backend/vector/widen/Mailbox.h"

#include "backend/Replace.h"

using namespace llvm;

namespace crosslane {

Mailbox::Mailbox(const Code &code, ScratchLayout &layout) : code(code) {
  const auto add = [&](Type *type) {
    return Field{type, layout.add(code.kernel.module.getDataLayout().getTypeStoreSize(type))};
  };
  posted = add(code.builder.getIntNTy(code.width));
  values = add(wideType(code.builder.getInt32Ty(), code.width));
  sources = add(values.type);
  results = add(wideType(code.builder.getInt64Ty(), code.width));
}

Value *Mailbox::load(const Field &field, Value *scratch) const {
  IRBuilderBase &builder = code.builder;
  return builder.CreateAlignedLoad(field.type, scratchAt(builder, scratch, field.offset), Align(4));
}

void Mailbox::store(const Field &field, Value *value, Value *scratch) const {
  IRBuilderBase &builder = code.builder;
  builder.CreateAlignedStore(value, scratchAt(builder, scratch, field.offset), Align(4));
}

void Mailbox::update(const Field &field, Value *lanes, Value *value, Value *scratch) const {
  store(field, code.builder.CreateSelect(lanes, value, load(field, scratch)), scratch);
}

void Mailbox::clear(Value *scratch) const {
  store(posted, Constant::getNullValue(posted.type), scratch);
}

void Mailbox::post(Gang &gang, CallInst &call, Value *scratch) const {
  update(values, gang.mask, gang.builder.CreateFreeze(gang.lanes(call.getArgOperand(0))), scratch);
  update(sources, gang.mask, gang.lanes(call.getArgOperand(1)), scratch);
  store(posted, gang.builder.CreateOr(load(posted, scratch), gang.bitsOf(gang.mask)), scratch);
}

Value *Mailbox::collect(Gang &gang, CallInst &call, Value *underway, Value *scratch) const {
  IRBuilderBase &builder = code.builder;
  Value *waiting = load(posted, scratch);
  Value *here = builder.CreateAnd(waiting, gang.bitsOf(gang.mask));
  Value *named = builder.CreateTrunc(gang.ofLastLane(call.getArgOperand(0)), posted.type);
  Value *missing = builder.CreateAnd({named, underway, builder.CreateNot(waiting)});
  code.when(builder.CreateAnd(builder.CreateIsNotNull(here), builder.CreateIsNull(missing)), [&] {
    Value *group = builder.CreateOr(here, builder.CreateAnd(waiting, named));
    complete(group, static_cast<abi::Collective>(constantOperand(call, 1)), scratch);
    store(posted, builder.CreateXor(waiting, group), scratch);
  });
  return builder.CreateZExt(builder.CreateBitCast(load(posted, scratch), code.maskType()),
                            values.type);
}

void Mailbox::complete(Value *group, abi::Collective kind, Value *scratch) const {
  IRBuilderBase &builder = code.builder;
  Value *lanes = builder.CreateBitCast(group, code.maskType());
  Value *offered =
      builder.CreateSelect(lanes, load(values, scratch), Constant::getNullValue(values.type));
  Value *outcome = kind == abi::Collective::Shuffle
                       ? code.permute(offered, load(sources, scratch))
                       : code.splat(code.bitsOf(builder.CreateIsNotNull(offered)));
  update(results, lanes, builder.CreateZExt(outcome, results.type), scratch);
}

} // namespace crosslane
