#include "ir/ptx/Instructions.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace crosslane::ptx {
namespace {

Value *extended(Site &site, size_t index, DataType type, unsigned bits) {
  return site.CreateIntCast(site.read(index, type), site.getIntNTy(bits), type.isSigned());
}

/// With the carry flag, as the opcode and `.cc` ask.
Value *accumulate(Site &site, Value *left, Value *right, bool subtracts) {
  const auto carry = [&] {
    return site.module().getOrInsertGlobal(carryVariable, site.getInt1Ty());
  };
  Value *overflow = site.getFalse();
  const auto step = [&](Value *from, Value *term) {
    Value *result = subtracts ? site.CreateSub(from, term) : site.CreateAdd(from, term);
    overflow = site.CreateOr(overflow, site.CreateICmpULT(subtracts ? from : result, term));
    return result;
  };
  Value *result = step(left, right);
  if (site.statement.name.ends_with("c"))
    result = step(result,
                  site.CreateZExt(site.CreateLoad(site.getInt1Ty(), carry()), result->getType()));
  if (site.take("cc"))
    site.CreateStore(overflow, carry());
  return result;
}

/// Applies an operation to each element of two operands.
void elementwise(Site &site, function_ref<Value *(Value *, Value *, DataType)> operation) {
  const DataType type = site.takeType();
  SmallVector<Value *> results;
  for (unsigned index = 0; index < type.elements; ++index)
    results.push_back(operation(site.field(site.read(1, type), index, type.bits),
                                site.field(site.read(2, type), index, type.bits), type));
  site.write(0, site.join(results));
}

void addOrSubtract(Site &site) {
  const bool subtracts = site.statement.name.starts_with("sub");
  const bool saturates = site.take("sat");
  elementwise(site, [&](Value *left, Value *right, DataType) {
    return saturates ? site.CreateBinaryIntrinsic(
                           subtracts ? Intrinsic::ssub_sat : Intrinsic::sadd_sat, left, right)
                     : accumulate(site, left, right, subtracts);
  });
}

void multiply(Site &site) {
  const DataType type = site.takeType();
  const StringRef half = site.takeOneOf("lo hi wide");
  const bool isShort = site.statement.name.ends_with("24");
  const DataType factor{type.kind, isShort ? 24 : type.bits};
  const unsigned bits = half == "hi" || half == "wide" ? 2 * type.bits : type.bits;
  Value *product = site.CreateMul(extended(site, 1, factor, bits), extended(site, 2, factor, bits));
  if (half == "hi")
    product = site.CreateTrunc(site.CreateLShr(product, isShort ? 16 : type.bits),
                               site.getIntNTy(type.bits));
  if (site.statement.name.starts_with("mad")) {
    Value *term = site.read(3, half == "wide" ? type.doubled() : type);
    product = site.take("sat") ? site.CreateBinaryIntrinsic(Intrinsic::sadd_sat, product, term)
                               : accumulate(site, product, term, /*subtracts=*/false);
  }
  site.write(0, product);
}

/// As in CUDA C++: x / 0 has every bit set, x % 0 is x, and the least integer over -1 wraps.
void divide(Site &site) {
  const bool isRemainder = site.statement.name == "rem";
  elementwise(site, [&](Value *left, Value *right, DataType type) {
    Value *allOnes = Constant::getAllOnesValue(right->getType());
    Value *byZero = site.CreateIsNull(right);
    Value *byMinusOne = type.isSigned() ? site.CreateICmpEQ(right, allOnes) : site.getFalse();
    Value *safe =
        site.CreateSelect(site.CreateOr(byZero, byMinusOne), site.getIntN(type.bits, 1), right);
    Value *quotient = type.isSigned() ? site.CreateSDiv(left, safe) : site.CreateUDiv(left, safe);
    quotient = site.CreateSelect(byMinusOne, site.CreateNeg(left), quotient);
    return isRemainder ? site.CreateSub(left, site.CreateMul(quotient, right))
                       : site.CreateSelect(byZero, allOnes, quotient);
  });
}

void extremum(Site &site) {
  const bool isRectified = site.take("relu");
  elementwise(site, [&](Value *left, Value *right, DataType type) {
    Value *result = site.statement.name == "min" ? site.minimum(left, right, type.isSigned())
                                                 : site.maximum(left, right, type.isSigned());
    return isRectified ? site.maximum(result, site.getIntN(type.bits, 0), true) : result;
  });
}

void sumAbsoluteDifference(Site &site) {
  elementwise(site, [&](Value *left, Value *right, DataType type) {
    return site.CreateAdd(site.read(3, type),
                          site.CreateSub(site.maximum(left, right, type.isSigned()),
                                         site.minimum(left, right, type.isSigned())));
  });
}

void dotProduct(Site &site) {
  const unsigned terms = site.statement.name == "dp4a" ? 4 : 2;
  const unsigned firstByte = site.takeOneOf("lo hi") == "hi" ? 2 : 0;
  const DataType left = site.takeType();
  const DataType right = site.takeType();
  const auto element = [&](size_t operand, unsigned index, unsigned bits, DataType type) {
    return site.CreateIntCast(site.field(site.read(operand), index, bits), site.getInt32Ty(),
                              type.isSigned());
  };
  Value *sum = site.read(3);
  for (unsigned index = 0; index < terms; ++index)
    sum = site.CreateAdd(sum, site.CreateMul(element(1, index, 32 / terms, left),
                                             element(2, firstByte + index, 8, right)));
  site.write(0, sum);
}

constexpr InstructionRow rows[] = {
    {"add addc sub subc", addOrSubtract, PTX_INTEGERS "s16x2 u16x2"},
    {"mul mul24 mad madc mad24", multiply, PTX_INTEGERS},
    {"div rem", divide, PTX_INTEGERS},
    {"min max", extremum, PTX_INTEGERS "s16x2 u16x2"},
    {"sad", sumAbsoluteDifference, PTX_INTEGERS},
    {"dp4a dp2a", dotProduct, PTX_WORDS},
    {"neg", [](Site &site) { site.write(0, site.CreateNeg(site.read(1, site.takeType()))); },
     PTX_INTEGERS},
    {"abs",
     [](Site &site) {
       site.write(0, site.CreateBinaryIntrinsic(Intrinsic::abs, site.read(1, site.takeType()),
                                                site.getFalse()));
     },
     PTX_INTEGERS},
};

} // namespace

InstructionTable integerInstructions() { return rows; }

} // namespace crosslane::ptx
