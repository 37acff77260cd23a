// The processor stays in round-to-nearest. For another mode we find on which side of that result
// the exact value lies, and step to the neighbour if the mode asks for it.

#include "frontend/opencl/builtins/Conversions.h"

#include "frontend/opencl/builtins/Components.h"
#include "frontend/opencl/builtins/Families.h"

#include <cmath>

using namespace llvm;

namespace crosslane {
namespace {

constexpr RoundingMode nearest = RoundingMode::NearestTiesToEven;

struct RoundingSuffix {
  StringLiteral text;
  RoundingMode mode;
};

constexpr RoundingSuffix roundingSuffixes[] = {
    {"_rte", nearest},
    {"_rtz", RoundingMode::TowardZero},
    {"_rtp", RoundingMode::TowardPositive},
    {"_rtn", RoundingMode::TowardNegative},
};

struct Conversion {
  Type *target;
  bool fromSigned;
  bool toSigned;
  bool saturates;
  std::optional<RoundingMode> rounding;
};

/// A result rounded to nearest, and where the exact value lies.
struct Rounded {
  Value *value;
  Value *exactIsBelow;
  Value *exactIsAbove;
};

Value *roundDirected(IRBuilderBase &builder, const Rounded &rounded, RoundingMode mode) {
  Type *type = rounded.value->getType();
  Value *bits = builder.CreateBitCast(rounded.value, bitsType(type));
  Value *negative = builder.CreateIsNeg(bits);
  Value *steps = mode == RoundingMode::TowardPositive ? rounded.exactIsAbove
                 : mode == RoundingMode::TowardNegative
                     ? rounded.exactIsBelow
                     : builder.CreateSelect(negative, rounded.exactIsAbove, rounded.exactIsBelow);
  Value *one = ConstantInt::get(bits->getType(), 1);
  Value *neighbour =
      builder.CreateSelect(builder.CreateXor(negative, rounded.exactIsAbove),
                           builder.CreateAdd(bits, one), builder.CreateSub(bits, one));
  return builder.CreateBitCast(builder.CreateSelect(steps, neighbour, bits), type);
}

Rounded narrow(IRBuilderBase &builder, Value *value, Type *type) {
  Value *narrowed = builder.CreateFPTrunc(value, type);
  Value *back = builder.CreateFPExt(narrowed, value->getType());
  return {narrowed, builder.CreateFCmpOLT(value, back), builder.CreateFCmpOGT(value, back)};
}

/// Processors make halves only from floats. A float whose last bit tells that it is inexact rounds
/// to the same half as the double does.
Value *roundToOddFloat(IRBuilderBase &builder, Value *value) {
  Type *type = value->getType()->getWithNewType(builder.getFloatTy());
  const Rounded rounded = narrow(builder, value, type);
  Value *bits = builder.CreateBitCast(roundDirected(builder, rounded, RoundingMode::TowardZero),
                                      bitsType(type));
  Value *inexact = builder.CreateOr(rounded.exactIsBelow, rounded.exactIsAbove);
  return builder.CreateBitCast(builder.CreateOr(bits, builder.CreateZExt(inexact, bits->getType())),
                               type);
}

Value *widenHalf(IRBuilderBase &builder, Value *value) {
  return value->getType()->isHalfTy() ? builder.CreateFPExt(value, builder.getFloatTy()) : value;
}

Value *truncateSaturating(IRBuilderBase &builder, Value *real, Type *type, bool isSigned) {
  return builder.CreateIntrinsic(type, isSigned ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat,
                                 real);
}

Value *integerToReal(IRBuilderBase &builder, Value *value, const Conversion &conversion) {
  const bool isSigned = conversion.fromSigned;
  const RoundingMode rounding = conversion.rounding.value_or(nearest);
  // Any integer that a float cannot hold is far beyond the halves.
  Type *type = conversion.target->isHalfTy() ? builder.getFloatTy() : conversion.target;
  Value *real = isSigned ? builder.CreateSIToFP(value, type) : builder.CreateUIToFP(value, type);
  const int bits = static_cast<int>(value->getType()->getIntegerBitWidth());
  if (rounding == nearest || bits <= type->getFPMantissaWidth() || type != conversion.target)
    return convertReal(builder, real, conversion.target, rounding);

  Value *back = truncateSaturating(builder, real, value->getType(), isSigned);
  Value *outOfRange = builder.CreateFCmpOGE(
      real, ConstantFP::get(type, std::ldexp(1.0, isSigned ? bits - 1 : bits)));
  const CmpInst::Predicate less = isSigned ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT;
  Value *below = builder.CreateOr(outOfRange, builder.CreateICmp(less, value, back));
  return roundDirected(builder, {real, below, builder.CreateICmp(less, back, value)}, rounding);
}

Value *realToInteger(IRBuilderBase &builder, Value *value, const Conversion &conversion) {
  Value *real = widenHalf(builder, value);
  const RoundingMode rounding = conversion.rounding.value_or(RoundingMode::TowardZero);
  if (rounding != RoundingMode::TowardZero)
    real =
        builder.CreateUnaryIntrinsic(rounding == nearest                        ? Intrinsic::rint
                                     : rounding == RoundingMode::TowardPositive ? Intrinsic::ceil
                                                                                : Intrinsic::floor,
                                     real);
  if (conversion.saturates)
    return truncateSaturating(builder, real, conversion.target, conversion.toSigned);
  // Out of range the result may be any value, but it must be one value.
  return builder.CreateFreeze(conversion.toSigned ? builder.CreateFPToSI(real, conversion.target)
                                                  : builder.CreateFPToUI(real, conversion.target));
}

Value *integerToInteger(IRBuilderBase &builder, Value *value, const Conversion &conversion) {
  const unsigned from = value->getType()->getIntegerBitWidth();
  const unsigned to = conversion.target->getIntegerBitWidth();
  const auto limit = [&](Intrinsic::ID bound, const APInt &extreme) {
    value = builder.CreateBinaryIntrinsic(bound, value, builder.getInt(extreme));
  };
  if (conversion.saturates) {
    if (conversion.fromSigned && !conversion.toSigned)
      limit(Intrinsic::smax, APInt::getZero(from));
    else if (conversion.fromSigned && to < from)
      limit(Intrinsic::smax, APInt::getSignedMinValue(to).sext(from));
    const unsigned magnitudeBits = conversion.toSigned ? to - 1 : to;
    if (magnitudeBits < (conversion.fromSigned ? from - 1 : from))
      limit(conversion.fromSigned ? Intrinsic::smin : Intrinsic::umin,
            APInt::getLowBitsSet(from, magnitudeBits));
  }
  return builder.CreateIntCast(value, conversion.target, conversion.fromSigned);
}

Value *convert(IRBuilderBase &builder, Value *value, const Conversion &conversion) {
  if (value->getType()->isIntegerTy())
    return conversion.target->isIntegerTy() ? integerToInteger(builder, value, conversion)
                                            : integerToReal(builder, value, conversion);
  if (conversion.target->isIntegerTy())
    return realToInteger(builder, value, conversion);
  return convertReal(builder, value, conversion.target, conversion.rounding.value_or(nearest));
}

bool namesNumberType(StringRef name) {
  name.consume_front("u");
  return ParameterType{name.rtrim("0123456789").str()}.isArithmetic();
}

} // namespace

std::optional<RoundingMode> consumeRoundingSuffix(StringRef &name) {
  for (const auto &[text, mode] : roundingSuffixes)
    if (name.consume_back(text))
      return mode;
  return std::nullopt;
}

Value *convertReal(IRBuilderBase &builder, Value *value, Type *type, RoundingMode rounding) {
  const unsigned from = value->getType()->getScalarSizeInBits();
  const unsigned to = type->getScalarSizeInBits();
  if (from == 64 && to == 16)
    return convertReal(builder, roundToOddFloat(builder, value), type, rounding);
  if (from <= to || rounding == nearest)
    return builder.CreateFPCast(value, type);
  return roundDirected(builder, narrow(builder, value, type), rounding);
}

Value *defineConversion(Builtin &builtin) {
  StringRef name = builtin.prototype.name;
  const std::optional<RoundingMode> rounding = consumeRoundingSuffix(name);
  const bool saturates = name.consume_back("_sat");
  if (!name.consume_front("convert_") || !namesNumberType(name) || !builtin.takesValues(1))
    return nullptr;
  const Conversion conversion{.target = builtin.resultType->getScalarType(),
                              .fromSigned = builtin.prototype.parameters[0].isSigned(),
                              .toSigned = !name.starts_with("u"),
                              .saturates = saturates,
                              .rounding = rounding};
  IRBuilderBase &builder = builtin.builder;
  return assemble(builder, builtin.resultType, [&](unsigned index) {
    return convert(builder, componentOf(builder, builtin.arguments[0], index), conversion);
  });
}

} // namespace crosslane
