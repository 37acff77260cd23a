#include "ir/ptx/Instructions.h"

using namespace llvm;

namespace crosslane::ptx {
namespace {

using enum Instruction::BinaryOps;

template <Instruction::BinaryOps operation> void logic(Site &site) {
  const DataType type = site.takeType();
  site.write(0, site.CreateBinOp(operation, site.read(1, type), site.read(2, type)));
}

void shift(Site &site) {
  const DataType type = site.takeType();
  const auto rightwards = type.isSigned() ? AShr : LShr;
  site.write(0, site.shift(site.statement.name == "shl" ? Shl : rightwards, site.read(1, type),
                           site.read(2)));
}

/// A count of bits, as `.clamp` or `.wrap` bounds it.
Value *bounded(Site &site, size_t index, bool clamps) {
  return clamps ? site.minimum(site.read(index), site.getInt32(32))
                : site.CreateAnd(site.read(index), 31);
}

bool takeClamp(Site &site) { return site.takeOneOf("clamp wrap") == "clamp"; }

Value *lowBits(Site &site, Value *count, DataType type) {
  return site.CreateNot(
      site.shift(Shl, Constant::getAllOnesValue(site.getIntNTy(type.bits)), count));
}

void funnelShift(Site &site) {
  site.takeType();
  const bool isLeft = site.takeOneOf("l r") == "l";
  Value *moved = site.shift(isLeft ? Shl : LShr, site.join({site.read(1), site.read(2)}),
                            bounded(site, 3, takeClamp(site)));
  site.write(0, site.field(moved, isLeft ? 1 : 0, 32));
}

Value *leadingZeros(Site &site, Value *value) {
  return site.CreateZExtOrTrunc(site.CreateBinaryIntrinsic(Intrinsic::ctlz, value, site.getFalse()),
                                site.getInt32Ty());
}

void findHighestBit(Site &site) {
  const DataType type = site.takeType();
  Value *value = site.read(1, type);
  if (type.isSigned())
    value = site.CreateXor(value, site.CreateAShr(value, type.bits - 1));
  Value *zeros = leadingZeros(site, value);
  site.write(0, site.take("shiftamt")
                    ? site.CreateSelect(site.CreateIsNull(value), site.getInt32(~0U), zeros)
                    : site.CreateSub(site.getInt32(type.bits - 1), zeros));
}

/// The lowest bits of a value, with zeros or their sign above.
Value *extendFrom(Site &site, Value *value, Value *length, DataType type) {
  Value *mask = lowBits(site, length, type);
  Value *kept = site.CreateAnd(value, mask);
  if (!type.isSigned())
    return kept;
  Value *sign = site.CreateXor(mask, site.CreateLShr(mask, 1));
  return site.CreateSub(site.CreateXor(kept, sign), sign);
}

void extractField(Site &site) {
  const DataType type = site.takeType();
  Value *moved = site.shift(type.isSigned() ? AShr : LShr, site.read(1, type),
                            site.CreateAnd(site.read(2), 0xff));
  site.write(0, extendFrom(site, moved, site.CreateAnd(site.read(3), 0xff), type));
}

void insertField(Site &site) {
  const DataType type = site.takeType();
  Value *position = site.CreateAnd(site.read(3), 0xff);
  Value *mask = site.shift(Shl, lowBits(site, site.CreateAnd(site.read(4), 0xff), type), position);
  site.write(0, site.CreateOr(site.CreateAnd(site.read(2, type), site.CreateNot(mask)),
                              site.CreateAnd(site.shift(Shl, site.read(1, type), position), mask)));
}

void makeMask(Site &site) {
  const bool clamps = takeClamp(site);
  site.write(0, site.shift(Shl, lowBits(site, bounded(site, 2, clamps), site.takeType()),
                           bounded(site, 1, clamps)));
}

void permuteBytes(Site &site) {
  // Each named mode is four selectors, of which the operand's low bits choose one.
  constexpr std::pair<StringLiteral, uint64_t> modes[] = {
      {"f4e", 0x6543'5432'4321'3210}, {"b4e", 0x0123'7012'6701'5670},
      {"rc8", 0x3333'2222'1111'0000}, {"ecl", 0x3333'3222'3211'3210},
      {"ecr", 0x3210'2210'1110'0000}, {"rc16", 0x3232'1010'3232'1010}};
  site.takeType();
  Value *selector = site.read(3);
  for (const auto &[name, selectors] : modes)
    if (site.take(name))
      selector = site.field(site.shift(LShr, site.getInt64(selectors),
                                       site.CreateShl(site.CreateAnd(selector, 3), 4)),
                            0, 32);
  SmallVector<Value *> bytes;
  for (uint64_t index = 0; index < 4; ++index) {
    Value *choice = site.CreateLShr(selector, 4 * index);
    const auto has = [&](uint64_t bit) {
      return site.CreateIsNotNull(site.CreateAnd(choice, bit));
    };
    Value *byte = site.field(site.CreateLShr(site.CreateSelect(has(4), site.read(2), site.read(1)),
                                             site.CreateShl(site.CreateAnd(choice, 3), 3)),
                             0, 8);
    bytes.push_back(site.CreateSelect(has(8), site.CreateAShr(byte, 7), byte));
  }
  site.write(0, site.join(bytes));
}

void applyTruthTable(Site &site) {
  site.takeType();
  Value *result = site.getInt32(0);
  for (unsigned row = 0; row < 8; ++row) {
    Value *term = site.CreateSExt(site.field(site.read(4), row, 1), site.getInt32Ty());
    for (unsigned input = 0; input < 3; ++input) {
      Value *bits = site.read(3 - input);
      term = site.CreateAnd(term, (row >> input & 1) != 0 ? bits : site.CreateNot(bits));
    }
    result = site.CreateOr(result, term);
  }
  site.write(0, result);
}

Value *source(Site &site) { return site.read(1, site.takeType()); }

constexpr InstructionRow rows[] = {
    {"mov", [](Site &site) { site.write(0, source(site)); }, PTX_NUMBERS "pred b128"},
    {"and", logic<And>, PTX_INTEGERS "pred"},
    {"or", logic<Or>, PTX_INTEGERS "pred"},
    {"xor", logic<Xor>, PTX_INTEGERS "pred"},
    {"not", [](Site &site) { site.write(0, site.CreateNot(source(site))); }, PTX_INTEGERS "pred"},
    {"cnot", [](Site &site) { site.write(0, site.CreateIsNull(source(site))); }, PTX_INTEGERS},
    {"lop3", applyTruthTable, PTX_WORDS},
    {"shl shr", shift, PTX_INTEGERS},
    {"shf", funnelShift, PTX_WORDS},
    {"popc",
     [](Site &site) { site.write(0, site.CreateUnaryIntrinsic(Intrinsic::ctpop, source(site))); },
     PTX_LONG_WORDS},
    {"brev",
     [](Site &site) {
       site.write(0, site.CreateUnaryIntrinsic(Intrinsic::bitreverse, source(site)));
     },
     PTX_LONG_WORDS},
    {"clz", [](Site &site) { site.write(0, leadingZeros(site, source(site))); }, PTX_LONG_WORDS},
    {"bfind", findHighestBit, PTX_LONG_WORDS},
    {"bfe", extractField, PTX_LONG_WORDS},
    {"bfi", insertField, PTX_LONG_WORDS},
    {"bmsk", makeMask, PTX_WORDS},
    {"szext",
     [](Site &site) {
       Value *length = bounded(site, 2, takeClamp(site));
       site.write(0, extendFrom(site, site.read(1), length, site.takeType()));
     },
     PTX_WORDS},
    {"prmt", permuteBytes, PTX_WORDS},
};

} // namespace

InstructionTable bitInstructions() { return rows; }

} // namespace crosslane::ptx
