#include "ir/ptx/Site.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace crosslane::ptx {

std::optional<DataType> DataType::named(StringRef name) {
  if (name == "pred")
    return predicate;
  constexpr std::pair<StringLiteral, Kind> prefixes[] = {
      {"bf", Brain}, {"tf", Tensor}, {"b", Bits}, {"u", Unsigned}, {"s", Signed}, {"f", Float}};
  DataType type{.elements = name.consume_back("x2") ? 2U : 1U};
  for (const auto &[prefix, kind] : prefixes)
    if (name.consume_front(prefix)) {
      type.kind = kind;
      if (name.getAsInteger(10, type.bits) || !isPowerOf2_32(type.bits) || type.bits > 128 ||
          (type.isReal() && (type.bits < 16 || type.bits > 64)))
        break;
      return type;
    }
  return std::nullopt;
}

bool Site::take(StringRef modifier) {
  const auto *found = find(modifiers, modifier);
  if (found == modifiers.end())
    return false;
  modifiers.erase(found);
  return true;
}

StringRef Site::takeOneOf(StringRef choices) {
  for (const StringRef choice : split(choices, ' '))
    if (take(choice))
      return choice;
  return {};
}

void Site::takeAllLike(StringRef prefix) {
  erase_if(modifiers, [&](StringRef each) { return each.starts_with(prefix); });
}

DataType Site::takeType() {
  for (const StringRef modifier : modifiers)
    if (const std::optional<DataType> type = DataType::named(modifier)) {
      take(modifier);
      return *type;
    }
  finish();
  refuse("no type");
}

void Site::finish() const {
  if (!modifiers.empty())
    refuse("'." + modifiers.front() + "'");
}

void Site::refuse(const Twine &what) const {
  throw Untranslatable("'" + statement.name + "' with " + what);
}

const Operand &Site::operand(size_t index) const {
  if (index >= count())
    refuse("too few operands");
  return statement.operands[index];
}

ArrayRef<Operand> Site::elementsOf(size_t index) const {
  const Operand &whole = operand(index);
  return whole.kind == Operand::Kind::Vector ? ArrayRef(whole.parts) : ArrayRef(whole);
}

AllocaInst *Site::findRegister(StringRef name) const {
  for (const Registers &scope : reverse(scopes))
    if (AllocaInst *found = scope.lookup(name))
      return found;
  return nullptr;
}

unsigned Site::bitsOfParts(const Operand &vector, unsigned bits) const {
  if (bits % vector.parts.size() != 0)
    refuse("a vector of " + Twine(vector.parts.size()));
  return bits / vector.parts.size();
}

Value *Site::literal(const Operand &source, DataType type) {
  using enum Operand::Kind;
  if (!type.isReal() || type.elements != 1)
    return getIntN(type.totalBits(),
                   (source.isNegated ? -source.bits : source.bits) &
                       maskTrailingOnes<uint64_t>(std::min(type.totalBits(), 64U)));
  const double value = source.kind == Integer ? static_cast<double>(source.bits)
                       : source.kind == Double
                           ? bit_cast<double>(source.bits)
                           : bit_cast<float>(static_cast<uint32_t>(source.bits));
  return fromReal(ConstantFP::get(type.bits == 64 ? getDoubleTy() : getFloatTy(),
                                  source.isNegated ? -value : value),
                  type);
}

Value *Site::read(const Operand &source, DataType type) {
  if (source.kind == Operand::Kind::Vector) {
    const DataType part{DataType::Bits, bitsOfParts(source, type.totalBits())};
    SmallVector<Value *> fields;
    for (const Operand &each : source.parts)
      fields.push_back(read(each, part));
    return join(fields);
  }
  if (!source.parts.empty())
    refuse("an address or a pair in place of a value");
  if (source.kind != Operand::Kind::Name)
    return literal(source, type);
  AllocaInst *storage = findRegister(source.name);
  Value *value = storage ? CreateLoad(storage->getAllocatedType(), storage)
                         : readSpecialRegister(*this, source);
  if (!value)
    refuse("the register '" + source.name + "'");
  // Only a constant is narrower than its use.
  value = CreateSExtOrTrunc(
      CreateBitOrPointerCast(
          value, getIntNTy(module().getDataLayout().getTypeSizeInBits(value->getType()))),
      getIntNTy(type.totalBits()));
  if (!source.isNegated)
    return value;
  return type.kind == DataType::Predicate ? CreateNot(value) : CreateNeg(value);
}

void Site::write(const Operand &target, Value *value, bool extendsSign) {
  const unsigned bits = value->getType()->getPrimitiveSizeInBits();
  value = CreateBitCast(value, getIntNTy(bits));
  if (target.kind == Operand::Kind::Vector) {
    for (const auto &[index, part] : enumerate(target.parts))
      write(part, field(value, index, bitsOfParts(target, bits)));
    return;
  }
  if (target.name == "_")
    return;
  AllocaInst *storage = findRegister(target.name);
  if (!storage)
    refuse("the destination '" + target.name + "'");
  Type *type = storage->getAllocatedType();
  Type *integer = getIntNTy(module().getDataLayout().getTypeSizeInBits(type));
  CreateStore(CreateBitOrPointerCast(CreateIntCast(value, integer, extendsSign), type), storage);
}

AddressSpace Site::takeSpace() {
  if (!takeOneOf("shared shared::cta").empty())
    return SharedSpace;
  if (take("local"))
    return PrivateSpace;
  if (take("const"))
    return ConstantSpace;
  return take("global") ? GlobalSpace : GenericSpace;
}

Value *Site::pointerTo(Value *address, AddressSpace space) {
  if (space != SharedSpace)
    return CreateIntToPtr(address, getPtrTy());
  // Programs keep only the low half of a shared address, which on a CPU is not the whole of it.
  Value *base = CreatePtrToInt(call(Op::SharedBase), getInt64Ty());
  Value *offset = CreateSub(CreateTrunc(address, getInt32Ty()), CreateTrunc(base, getInt32Ty()));
  return CreateIntToPtr(CreateAdd(base, CreateSExt(offset, getInt64Ty())), getPtrTy());
}

Value *Site::address(size_t index, AddressSpace space) {
  if (operand(index).kind != Operand::Kind::Address)
    refuse("a value in place of an address");
  const ArrayRef<Operand> terms = operand(index).parts;
  constexpr DataType wide{DataType::Signed, 64};
  AllocaInst *base = findRegister(terms.front().name);
  Value *pointer = base && base->getAllocatedType() == getPtrTy()
                       ? CreateLoad(getPtrTy(), base)
                       : pointerTo(read(terms.front(), wide), space);
  for (const Operand &term : terms.drop_front())
    pointer = CreatePtrAdd(pointer, read(term, wide));
  return pointer;
}

Value *Site::toReal(Value *bits, DataType type) {
  if (type.kind == DataType::Brain)
    return CreateBitCast(CreateShl(CreateZExt(bits, getInt32Ty()), 16), getFloatTy());
  if (type.bits == 16)
    return CreateFPExt(CreateBitCast(bits, getHalfTy()), getFloatTy());
  return CreateBitCast(bits, type.bits == 64 ? getDoubleTy() : getFloatTy());
}

Value *Site::fromReal(Value *real, DataType type) {
  if (type.bits != 16)
    return CreateBitCast(CreateFPCast(real, type.bits == 64 ? getDoubleTy() : getFloatTy()),
                         getIntNTy(type.bits));
  Value *single = CreateBitCast(CreateFPCast(real, getFloatTy()), getInt32Ty());
  if (real->getType()->isDoubleTy()) {
    // Rounded to odd, it can be rounded again.
    Value *back = CreateFPExt(CreateBitCast(single, getFloatTy()), getDoubleTy());
    Value *overshot = CreateFCmpOGT(CreateUnaryIntrinsic(Intrinsic::fabs, back),
                                    CreateUnaryIntrinsic(Intrinsic::fabs, real));
    single = CreateOr(CreateSub(single, CreateZExt(overshot, getInt32Ty())),
                      CreateZExt(CreateFCmpONE(back, real), getInt32Ty()));
  }
  Value *narrow = nullptr;
  if (type.kind == DataType::Brain) {
    Value *bias = CreateAdd(CreateAnd(CreateLShr(single, 16), 1), getInt32(0x7fff));
    narrow = field(CreateAdd(single, bias), 1, 16);
  } else {
    narrow = CreateBitCast(CreateFPTrunc(CreateBitCast(single, getFloatTy()), getHalfTy()),
                           getInt16Ty());
  }
  return CreateSelect(CreateFCmpUNO(real, real), getInt16(0x7fff), narrow);
}

Value *Site::flushSubnormal(Value *real, DataType type) {
  if (type.bits == 64)
    return real;
  const bool isHalf = type.kind == DataType::Float && type.bits == 16;
  Value *isTiny = CreateFCmpOLT(CreateUnaryIntrinsic(Intrinsic::fabs, real),
                                ConstantFP::get(real->getType(), isHalf ? 0x1p-14 : 0x1p-126));
  return CreateSelect(isTiny, CreateCopySign(ConstantFP::get(real->getType(), 0), real), real);
}

Value *Site::clampReal(Value *real, StringRef modifier) {
  Value *zero = ConstantFP::get(real->getType(), 0);
  if (modifier == "sat")
    return CreateSelect(CreateFCmpOGT(real, zero),
                        CreateMinNum(real, ConstantFP::get(real->getType(), 1)), zero);
  return modifier == "relu" ? CreateSelect(CreateFCmpOLE(real, zero), zero, real) : real;
}

Value *Site::field(Value *value, unsigned index, unsigned bits) {
  return CreateTrunc(index == 0 ? value : CreateLShr(value, uint64_t{index} * bits),
                     getIntNTy(bits));
}

Value *Site::join(ArrayRef<Value *> fields) {
  const uint64_t bits = fields.front()->getType()->getIntegerBitWidth();
  Type *whole = getIntNTy(bits * fields.size());
  Value *result = CreateZExt(fields.front(), whole);
  for (size_t index = 1; index < fields.size(); ++index)
    result = CreateOr(result, CreateShl(CreateZExt(fields[index], whole), index * bits));
  return result;
}

Value *Site::minimum(Value *left, Value *right, bool isSigned) {
  return CreateBinaryIntrinsic(isSigned ? Intrinsic::smin : Intrinsic::umin, left, right);
}

Value *Site::maximum(Value *left, Value *right, bool isSigned) {
  return CreateBinaryIntrinsic(isSigned ? Intrinsic::smax : Intrinsic::umax, left, right);
}

Value *Site::saturate(Value *value, DataType type) {
  const unsigned width = value->getType()->getIntegerBitWidth();
  const APInt least =
      type.isSigned() ? APInt::getSignedMinValue(type.bits).sext(width) : APInt(width, 0);
  const APInt most = APInt::getLowBitsSet(width, type.bits - (type.isSigned() ? 1 : 0));
  return minimum(maximum(value, getInt(least), true), getInt(most), true);
}

Value *Site::shift(Instruction::BinaryOps direction, Value *value, Value *distance) {
  Value *last = getInt32(value->getType()->getIntegerBitWidth() - 1);
  Value *moved =
      CreateBinOp(direction, value, CreateZExtOrTrunc(minimum(distance, last), value->getType()));
  if (direction == Instruction::AShr)
    return moved;
  return CreateSelect(CreateICmpUGT(distance, last), Constant::getNullValue(value->getType()),
                      moved);
}

Value *Site::callMath(const Twine &name, ArrayRef<Value *> arguments) {
  Type *real = arguments.front()->getType();
  FunctionCallee callee = module().getOrInsertFunction(
      (mathPrefix + name + (real->isDoubleTy() ? ".f64" : ".f32")).str(),
      FunctionType::get(real, SmallVector<Type *>(arguments.size(), real), false));
  auto *function = cast<Function>(callee.getCallee());
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  function->setSpeculatable();
  return CreateCall(callee, arguments);
}

Value *Site::shuffle(Value *value, Value *source, Value *members) {
  if (value->getType()->isIntegerTy(64))
    return join({shuffle(field(value, 0, 32), source, members),
                 shuffle(field(value, 1, 32), source, members)});
  return call(Op::WarpShuffle, {members ? members : getInt64(UINT32_MAX), value, source});
}

} // namespace crosslane::ptx
