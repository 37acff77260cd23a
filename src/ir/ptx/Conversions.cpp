#include "ir/ptx/Instructions.h"

using namespace llvm;

namespace crosslane::ptx {
namespace {

class Conversion {
public:
  explicit Conversion(Site &site)
      : site(site), to(site.takeType()), from(site.takeType()),
        mode(site.takeOneOf("rn rna rz rm rp rni rzi rmi rpi")), flushes(site.take("ftz")),
        bound(site.takeOneOf("sat relu")) {}

  void lower() {
    if (from.elements != 1)
      site.refuse("a pair as its source");
    // A pair is made of two sources, and the first is its upper half.
    SmallVector<Value *> results;
    for (unsigned index = to.elements; index > 0; --index)
      results.push_back(convert(site.read(index, from)));
    site.write(site.operand(0), site.join(results), to.isSigned());
  }

private:
  Value *convert(Value *bits) {
    if (!from.isReal())
      return to.isReal() ? integerToReal(bits) : resize(bits);
    Value *real = site.toReal(bits, from);
    if (flushes && from.bits == 32)
      real = site.flushSubnormal(real, from);
    if (mode.ends_with("i"))
      real = site.CreateUnaryIntrinsic(mode == "rni"   ? Intrinsic::roundeven
                                       : mode == "rzi" ? Intrinsic::trunc
                                       : mode == "rmi" ? Intrinsic::floor
                                                       : Intrinsic::ceil,
                                       real);
    return to.isReal() ? narrow(real) : realToInteger(real);
  }

  Value *resize(Value *value) {
    if (bound == "sat")
      value =
          site.saturate(site.CreateIntCast(value, site.getIntNTy(2 * std::max(from.bits, to.bits)),
                                           from.isSigned()),
                        to);
    return site.CreateIntCast(value, site.getIntNTy(to.bits), from.isSigned());
  }

  Value *realToInteger(Value *real) {
    Value *result =
        site.CreateIntrinsic(site.getIntNTy(to.bits),
                             to.isSigned() ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, real);
    if (to.bits != 64 && from.bits != 64)
      return result;
    return site.CreateSelect(site.CreateFCmpUNO(real, real),
                             site.getInt(APInt::getSignMask(to.bits)), result);
  }

  Value *integerToReal(Value *value) {
    const auto exactly = [&](Value *integer, bool isSigned) {
      return isSigned ? site.CreateSIToFP(integer, site.getDoubleTy())
                      : site.CreateUIToFP(integer, site.getDoubleTy());
    };
    if (from.bits <= 32)
      return narrow(exactly(value, from.isSigned()));
    // Each half is exact, and so is the error of their sum.
    Value *high = site.CreateFMul(exactly(site.field(value, 1, 32), from.isSigned()),
                                  ConstantFP::get(site.getDoubleTy(), 0x1p32));
    Value *low = exactly(site.field(value, 0, 32), false);
    Value *sum = site.CreateFAdd(high, low);
    Value *excess = site.CreateFSub(site.CreateFSub(sum, high), low);
    Value *bits = site.CreateBitCast(sum, site.getInt64Ty());
    if (to.bits == 64)
      return bound.empty() ? redirect(bits, excess, mode) : narrow(sum);
    return narrow(site.CreateBitCast(redirect(bits, excess, "odd"), site.getDoubleTy()));
  }

  /// Corrects a value that was rounded to nearest, and is too large by the excess.
  Value *redirect(Value *bits, Value *excess, StringRef direction) {
    if (!is_contained({"rz", "rm", "rp", "odd"}, direction))
      return bits;
    Value *zero = ConstantFP::get(excess->getType(), 0);
    Value *isNegative = site.CreateIsNeg(bits);
    Value *overshot = site.CreateSelect(isNegative, site.CreateFCmpOLT(excess, zero),
                                        site.CreateFCmpOGT(excess, zero));
    Value *truncated = site.CreateSub(bits, site.CreateZExt(overshot, bits->getType()));
    Value *isInexact = site.CreateFCmpONE(excess, zero);
    if (direction == "odd")
      return site.CreateOr(truncated, site.CreateZExt(isInexact, bits->getType()));
    if (direction == "rz")
      return truncated;
    Value *outwards = direction == "rm" ? isNegative : site.CreateNot(isNegative);
    return site.CreateAdd(truncated,
                          site.CreateZExt(site.CreateAnd(outwards, isInexact), bits->getType()));
  }

  Value *narrow(Value *real) {
    real = site.clampReal(real, bound);
    Value *bits = site.fromReal(real, to);
    if (to.kind == DataType::Tensor)
      return site.CreateSelect(site.CreateFCmpUNO(real, real), site.getInt32(0x7fffe000),
                               toTensorFloat(bits));
    bits = redirect(
        bits, site.CreateFSub(site.CreateFPCast(site.toReal(bits, to), real->getType()), real),
        mode);
    if (flushes && to.bits == 32)
      bits = site.fromReal(site.flushSubnormal(site.toReal(bits, to), to), to);
    return bits;
  }

  Value *toTensorFloat(Value *bits) {
    constexpr uint32_t dropped = 13;
    constexpr uint32_t half = 1U << (dropped - 1);
    Value *bias = site.getInt32(mode == "rz" ? 0 : half);
    if (mode == "rn")
      bias = site.CreateAdd(site.CreateAnd(site.CreateLShr(bits, dropped), 1),
                            site.getInt32(half - 1));
    return site.CreateAnd(site.CreateAdd(bits, bias), ~0U << dropped);
  }

  Site &site;
  const DataType to;
  const DataType from;
  const StringRef mode;
  const bool flushes;
  const StringRef bound;
};

/// On a CPU every space has the generic addresses.
void convertAddress(Site &site) {
  const AddressSpace space = site.takeSpace();
  Value *address = site.read(1, site.takeType());
  site.write(0, site.take("to")
                    ? address
                    : site.CreatePtrToInt(site.pointerTo(address, space), site.getInt64Ty()));
}

void testAddress(Site &site) {
  Value *pointer = site.pointerTo(site.read(1, {DataType::Bits, 64}), GenericSpace);
  site.write(
      0, site.CreateICmpEQ(site.call(Op::AddressSpace, pointer), site.getInt32(site.takeSpace())));
}

constexpr InstructionRow rows[] = {
    {"cvt", [](Site &site) { Conversion(site).lower(); }, PTX_NUMBERS "tf32"},
    {"cvta", convertAddress, PTX_LONG_WORDS},
    {"isspacep", testAddress},
};

} // namespace

InstructionTable conversionInstructions() { return rows; }

} // namespace crosslane::ptx
