// What Clang's own builtins become.
#include "backend/mncore/Conversions.h"
#include "frontend/mncl/Evaluator.h"

#include <fmt/core.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace crosslane::mncl {
namespace {

using Operands = ArrayRef<Lanes>;

Lanes magnitudeOf(const Lanes &x) { return copySign(x, x.like(0)); }
Lanes fusedProduct(Operands x) { return multiplyAdd(x[0], x[1], x[2]); }
Lanes largerFloat(Operands x) { return select(isFloatAtLeast(x[0], x[1]), x[0], x[1]); }
Lanes smallerFloat(Operands x) { return select(isFloatAtLeast(x[1], x[0]), x[0], x[1]); }

template <Sign sign> Lanes larger(Operands x) {
  return select(isAtLeast(x[0], x[1], sign), x[0], x[1]);
}

template <Sign sign> Lanes smaller(Operands x) {
  return select(isAtLeast(x[1], x[0], sign), x[0], x[1]);
}

struct Row {
  Intrinsic::ID id;
  /// Its operands are at least as wide as a word.
  Lanes (*compute)(Operands);
  unsigned operandCount;
  Sign sign = Sign::Signed;
};

constexpr Row rows[] = {
    {Intrinsic::fmuladd, fusedProduct, 3},
    {Intrinsic::fma, fusedProduct, 3},
    {Intrinsic::sqrt, [](Operands x) { return squareRoot(x[0]); }, 1},
    {Intrinsic::fabs, [](Operands x) { return magnitudeOf(x[0]); }, 1},
    {Intrinsic::copysign, [](Operands x) { return copySign(x[0], x[1]); }, 2},
    {Intrinsic::floor, [](Operands x) { return floorOf(x[0]); }, 1},
    {Intrinsic::ceil, [](Operands x) { return negateFloats(floorOf(negateFloats(x[0]))); }, 1},
    {Intrinsic::trunc, [](Operands x) { return copySign(floorOf(magnitudeOf(x[0])), x[0]); }, 1},
    {Intrinsic::maxnum, largerFloat, 2},
    {Intrinsic::maximum, largerFloat, 2},
    {Intrinsic::minnum, smallerFloat, 2},
    {Intrinsic::minimum, smallerFloat, 2},
    {Intrinsic::abs, [](Operands x) { return absolute(x[0]); }, 1},
    {Intrinsic::smax, larger<Sign::Signed>, 2},
    {Intrinsic::smin, smaller<Sign::Signed>, 2},
    {Intrinsic::umax, larger<Sign::Unsigned>, 2, Sign::Unsigned},
    {Intrinsic::umin, smaller<Sign::Unsigned>, 2, Sign::Unsigned},
};

Lanes compute(Evaluator &evaluator, const CallBase &call, const Row &row) {
  const auto sized = [&](const Lanes &x, unsigned width) {
    return call.getType()->isFPOrFPVectorTy() ? convertFloats(x, width)
                                              : resize(x, width, row.sign);
  };
  const unsigned width = evaluator.widthOf(call.getType());
  SmallVector<Lanes, 3> operands;
  for (unsigned index = 0; index < row.operandCount; ++index)
    operands.push_back(sized(evaluator.valueOf(call.getArgOperand(index)),
                             std::max(std::bit_ceil(width), wordBytes)));
  return sized(row.compute(operands), width);
}

void writeMemory(Evaluator &evaluator, const MemIntrinsic &call) {
  const Lanes length = evaluator.valueOf(call.getLength());
  if (!length.isConstant())
    throw Rejection{"the length of a copy or a fill must be known when compiling"};
  if (length.at(0) == 0)
    return;
  const auto strideOf = [&](MaybeAlign alignment) {
    return std::min(alignment.valueOrOne().value(), std::bit_floor(length.at(0)));
  };
  Lanes value{&evaluator.graph};
  if (const auto *copy = dyn_cast<MemTransferInst>(&call))
    value = evaluator.load(evaluator.valueOf(copy->getRawSource()), length.at(0),
                           strideOf(copy->getSourceAlign()));
  else // No variable is larger than a PE, so one byte more is refused as well as any number.
    value.bytes.assign(std::min<uint64_t>(length.at(0), peBytes + 1),
                       evaluator.valueOf(cast<MemSetInst>(call).getValue()).bytes[0]);
  evaluator.store(evaluator.valueOf(call.getRawDest()), value, strideOf(call.getDestAlign()));
}

} // namespace

Lanes evaluateIntrinsic(Evaluator &evaluator, const CallBase &call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  if (const Row *row = std::ranges::find(rows, id, &Row::id); row != std::end(rows))
    return compute(evaluator, call, *row);
  if (const auto *write = dyn_cast<MemIntrinsic>(&call)) {
    writeMemory(evaluator, *write);
    return {};
  }
  switch (id) {
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return floatsToIntegers(evaluator.valueOf(call.getArgOperand(0)),
                            evaluator.widthOf(call.getType()),
                            id == Intrinsic::fptosi_sat ? Sign::Signed : Sign::Unsigned);
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
    return evaluator.valueOf(call.getArgOperand(0));
  case Intrinsic::is_constant:
    return evaluator.number(1, evaluator.valueOf(call.getArgOperand(0)).isConstant() ? 0xff : 0);
  case Intrinsic::stacksave: // An array of variable length lasts until its function returns.
    return evaluator.number(longWordBytes, 0);
  case Intrinsic::stackrestore:
  case Intrinsic::assume:
  case Intrinsic::lifetime_start:
  case Intrinsic::lifetime_end:
    return {};
  default:
    throw Rejection{fmt::format("the builtin '{}' is not supported",
                                Intrinsic::getBaseName(id).substr(strlen("llvm.")).str())};
  }
}

} // namespace crosslane::mncl
