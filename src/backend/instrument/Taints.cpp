#include "backend/instrument/Taints.h"

#include "backend/cpu/WideValues.h"
#include "compiler/WatchAbi.h"

using namespace llvm;

namespace crosslane {
namespace {

namespace taint = watch::taint;

size_t countScalars(const Value *value) { return leafTypes(value->getType()).size(); }

uint32_t bytesOf(const Type *type) { return (1U << divideCeil(type->getIntegerBitWidth(), 8)) - 1; }

bool isWord(const Type *type) { return type->isIntegerTy() && type->getIntegerBitWidth() <= 64; }

/// The bytes of its other operand that an `and` lets through. One that makes room for a bit-field
/// sets the bytes that the field shares with others, which cannot be told apart.
uint32_t bytesKeptBy(const Instruction &masking, const APInt &mask) {
  const bool makesRoom = any_of(masking.users(), [](const User *user) {
    return cast<Instruction>(user)->getOpcode() == Instruction::Or;
  });
  uint32_t kept = 0;
  for (unsigned index = 0; index * 8 < mask.getBitWidth(); ++index) {
    const uint64_t byte = (mask.getZExtValue() >> (index * 8)) & 0xff;
    if (makesRoom ? byte == 0xff : byte != 0)
      kept |= 1U << index;
  }
  return kept;
}

} // namespace

Taints::Taints(IRBuilderBase &builder, ArrayRef<Value *> sources) : builder(builder) {
  SmallVector<const Value *> pending(sources);
  while (!pending.empty())
    if (const Value *value = pending.pop_back_val(); reached.insert(value).second)
      append_range(pending, value->users());
}

ValueTaint Taints::of(Value *value) const {
  const auto found = known.find(value);
  return found != known.end() ? found->second : ValueTaint(countScalars(value));
}

Value *Taints::exact(const Taint &taint) {
  if (!taint.bits)
    return builder.getInt32(0);
  if (!taint.isComputed)
    return taint.bits;
  return builder.CreateSelect(builder.CreateIsNull(taint.bits), taint.bits,
                              builder.CreateOr(taint.bits, taint::bytes | taint::computed));
}

Taint Taints::combine(const Taint &first, const Taint &second) {
  if (!first.bits || !second.bits || first.bits == second.bits)
    return {first.bits ? first.bits : second.bits, true};
  return {builder.CreateBinaryIntrinsic(Intrinsic::umax, first.bits, second.bits), true};
}

Taint Taints::ofAll(ArrayRef<Value *> values) {
  Taint all;
  for (Value *value : values)
    for (const Taint &part : known.lookup(value))
      all = combine(all, part);
  return all;
}

/// Shifts the unset bytes up, or down, and forgets those that are not kept.
Taint Taints::moveBytes(const Taint &taint, int shift, uint32_t kept) {
  if (!taint.bits || kept == 0)
    return {};
  if (taint.isComputed)
    return taint;
  Value *bytes = builder.CreateAnd(taint.bits, taint::bytes);
  bytes = builder.CreateAnd(
      shift >= 0 ? builder.CreateShl(bytes, shift) : builder.CreateLShr(bytes, -shift), kept);
  return {builder.CreateSelect(
      builder.CreateIsNull(bytes), bytes,
      builder.CreateOr(builder.CreateAnd(taint.bits, ~uint64_t{taint::bytes} & UINT32_MAX),
                       bytes))};
}

/// `false & x` and `true | x` say nothing of x.
Taint Taints::unlessDecided(Instruction &logic) {
  Value *decisive = logic.getOpcode() == Instruction::And
                        ? Constant::getNullValue(logic.getType())
                        : Constant::getAllOnesValue(logic.getType());
  Value *bits = ofAll({logic.getOperand(0), logic.getOperand(1)}).bits;
  for (Value *operand : logic.operand_values()) {
    Value *decides = builder.CreateICmpEQ(builder.CreateFreeze(operand), decisive);
    if (Value *own = of(operand).front().bits)
      decides = builder.CreateAnd(decides, builder.CreateIsNull(own));
    bits = builder.CreateSelect(decides, builder.getInt32(0), bits);
  }
  return {bits, true};
}

std::optional<Taint> Taints::moveBits(Instruction &instruction) {
  Type *type = instruction.getType();
  if (!isa<CastInst, BinaryOperator>(instruction) || !isScalar(type) ||
      !isScalar(instruction.getOperand(0)->getType()))
    return std::nullopt;
  const Taint first = of(instruction.getOperand(0)).front();
  if (isa<BitCastInst, AddrSpaceCastInst, PtrToIntInst, IntToPtrInst, ZExtInst>(instruction))
    return first;
  if (!isWord(type) || !isWord(instruction.getOperand(0)->getType()))
    return std::nullopt;
  if (isa<TruncInst>(instruction))
    return moveBytes(first, 0, bytesOf(type));
  if (isa<CastInst>(instruction))
    return std::nullopt;
  const unsigned opcode = instruction.getOpcode();
  const auto *constant = dyn_cast<ConstantInt>(instruction.getOperand(1));
  if (constant && instruction.isShift()) {
    const auto bytes = static_cast<int>(constant->getLimitedValue(64) / 8);
    return moveBytes(first, opcode == Instruction::Shl ? bytes : -bytes, bytesOf(type));
  }
  if (constant && opcode == Instruction::And)
    return moveBytes(first, 0, bytesKeptBy(instruction, constant->getValue()));
  const Taint second = of(instruction.getOperand(1)).front();
  if (!first.bits && !second.bits)
    return Taint{};
  if (opcode == Instruction::And || (opcode == Instruction::Or && type->isIntegerTy(1)))
    return unlessDecided(instruction);
  if (opcode != Instruction::Or)
    return std::nullopt;
  if (!first.bits || !second.bits)
    return first.bits ? first : second;
  Value *left = exact(first);
  Value *right = exact(second);
  return Taint{builder.CreateOr(
      builder.CreateBinaryIntrinsic(Intrinsic::umax, left, right),
      builder.CreateAnd(builder.CreateOr(left, right), taint::bytes | taint::computed))};
}

std::optional<ValueTaint> Taints::movePart(Instruction &instruction) {
  const std::optional<unsigned> position = partPosition(instruction);
  if (!position)
    return std::nullopt;
  ValueTaint whole = of(instruction.getOperand(0));
  if (isa<ExtractValueInst, ExtractElementInst>(instruction))
    return ValueTaint(ArrayRef(whole).slice(*position, countScalars(&instruction)));
  copy(of(instruction.getOperand(1)), whole.begin() + *position);
  return whole;
}

ValueTaint Taints::choose(SelectInst &select) {
  const Taint decision = ofAll(select.getCondition());
  ValueTaint result;
  for (const auto [yes, no] : zip(of(select.getTrueValue()), of(select.getFalseValue()))) {
    Taint chosen;
    if (yes.bits || no.bits)
      chosen = {builder.CreateSelect(select.getCondition(), exact(yes), exact(no))};
    if (decision.bits)
      chosen = {builder.CreateBinaryIntrinsic(Intrinsic::umax, exact(chosen), exact(decision))};
    result.push_back(chosen);
  }
  return result;
}

void Taints::propagate(Instruction &instruction) {
  if (!reached.contains(&instruction) || instruction.getType()->isVoidTy())
    return;
  ValueTaint result(countScalars(&instruction));
  auto *select = dyn_cast<SelectInst>(&instruction);
  if (auto *phi = dyn_cast<PHINode>(&instruction)) {
    for (Taint &part : result)
      part.bits = builder.CreatePHI(builder.getInt32Ty(), phi->getNumIncomingValues());
    phis.push_back(phi);
  } else if (isa<FreezeInst>(instruction)) {
    result = of(instruction.getOperand(0));
  } else if (select && isScalar(select->getCondition()->getType())) {
    result = choose(*select);
  } else if (std::optional<ValueTaint> moved = movePart(instruction)) {
    result = std::move(*moved);
  } else if (const std::optional<Taint> bits = moveBits(instruction)) {
    result = {*bits};
  } else {
    fill(result, ofAll(to_vector(instruction.operand_values())));
  }
  set(&instruction, std::move(result));
}

void Taints::finishPhis() {
  for (PHINode *phi : phis) {
    const ValueTaint own = of(phi);
    for (const auto [block, value] : zip(phi->blocks(), phi->incoming_values())) {
      builder.SetInsertPoint(block->getTerminator());
      for (const auto [part, incoming] : zip(own, of(value))) {
        auto *merged = cast<PHINode>(part.bits);
        const int earlier = merged->getBasicBlockIndex(block);
        merged->addIncoming(earlier >= 0 ? merged->getIncomingValue(earlier) : exact(incoming),
                            block);
      }
    }
  }
}

} // namespace crosslane
