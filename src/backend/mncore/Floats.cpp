#include "backend/mncore/Floats.h"

#include <llvm/ADT/STLExtras.h>

#include <cmath>

namespace crosslane::mncl {
namespace {

double valueAt(const Lanes &x, size_t lane) { return FloatFormat::of(x.width).decode(x.at(lane)); }

/// A double holds the result of one operation on floats well enough to round it again.
std::optional<Lanes> foldFloats(llvm::ArrayRef<const Lanes *> operands,
                                llvm::function_ref<double(size_t lane)> compute) {
  const FloatFormat format = FloatFormat::of(operands.front()->width);
  return fold(operands, [&](size_t lane) {
    const uint64_t bits = format.encode(compute(lane));
    return bits == format.sign() ? 0 : bits; // The matrix unit has one zero.
  });
}

std::string opcode(const char *name, const Lanes &x) {
  return FloatFormat::of(x.width).letter + std::string(name);
}

/// The matrix unit negates its inputs for nothing.
Source absorbNegation(const Graph &graph, Source source, unsigned width) {
  const Node &node = graph.nodes[source.node];
  const Constant *flipped = node.opcode == "lxor" && node.kind == Kind::Alu
                                ? graph.constantOf(node.sources[1].node)
                                : nullptr;
  if (!flipped)
    return source;
  for (const auto [at, byte] : llvm::enumerate(*flipped))
    if (byte != (at % width == width - 1 ? 0x80 : 0))
      return source;
  Source inner = node.sources[0];
  if (inner.cycle == eachCycle)
    inner.cycle = source.cycle;
  inner.isNegated = true;
  return inner;
}

Lanes applyMau(const std::string &name, llvm::ArrayRef<const Lanes *> operands) {
  const Lanes &first = *operands.front();
  Graph &graph = *first.graph;
  return mapLanes(operands, [&](llvm::ArrayRef<Source> given) {
    Node node{Kind::Mau, opcode("v", first) + name};
    for (const Source &source : given)
      node.sources.push_back(absorbNegation(graph, source, first.width));
    if (first.width != sizeof(double) || name == "add")
      return graph.add(std::move(node));
    // Each of two steps multiplies for two of a MAB's PEs, and passes the others' addend on.
    node.opcode += 'u';
    const NodeId upper = graph.add(node);
    return graph.add({Kind::Mau, "dvfmad", {node.sources[0], node.sources[1], {upper}}});
  });
}

/// Each doubles the estimate's five good bits.
unsigned newtonSteps(const Lanes &x) { return x.width == sizeof(double) ? 4 : 3; }

/// 1 - x * y
Lanes shortfall(const Lanes &x, const Lanes &y) {
  return multiplyAdd(negateFloats(x), y, floatsLike(x, 1));
}

Lanes estimateReciprocalRoot(const Lanes &x) {
  auto folded = foldFloats({&x}, [&](size_t lane) { return 1 / std::sqrt(valueAt(x, lane)); });
  return folded ? *folded : applyAlu(opcode("rsqrt", x), {&x});
}

/// Both are from 1 to 2, so nothing on the way overflows or is flushed.
Lanes divideSignificands(const Lanes &x, const Lanes &y) {
  const Lanes root = estimateReciprocalRoot(y);
  Lanes reciprocal = multiplyFloats(root, root);
  for (unsigned step = 0; step <= newtonSteps(x); ++step)
    reciprocal = multiplyAdd(reciprocal, shortfall(y, reciprocal), reciprocal);
  const Lanes quotient = multiplyFloats(x, reciprocal);
  return multiplyAdd(multiplyAdd(negateFloats(y), quotient, x), reciprocal, quotient);
}

/// It is from 1 to 4.
Lanes rootOfSignificand(const Lanes &x) {
  const Lanes half = floatsLike(x, 0.5);
  Lanes reciprocal = estimateReciprocalRoot(x);
  for (unsigned step = 0; step < newtonSteps(x); ++step)
    reciprocal = multiplyAdd(multiplyFloats(reciprocal, half),
                             shortfall(multiplyFloats(x, reciprocal), reciprocal), reciprocal);
  const Lanes root = multiplyFloats(x, reciprocal);
  return multiplyAdd(multiplyAdd(negateFloats(root), root, x), multiplyFloats(reciprocal, half),
                     root);
}

Lanes exponentOf(const Lanes &x) {
  const FloatFormat format = FloatFormat::of(x.width);
  return x >> format.fractionBits & format.topExponent();
}

Lanes withExponent(const Lanes &x, const Lanes &exponent) {
  const FloatFormat format = FloatFormat::of(x.width);
  return (x & format.fractionMask()) | exponent << format.fractionBits;
}

/// The reciprocal, if all lanes are one power of two that has one.
std::optional<double> exactReciprocal(const Lanes &x) {
  const FloatFormat format = FloatFormat::of(x.width);
  const std::optional<uint64_t> bits = x.uniform();
  if (!bits || (*bits & format.fractionMask()) != 0)
    return std::nullopt;
  const double reciprocal = 1 / format.decode(*bits);
  const bool isExact =
      std::isnormal(reciprocal) && format.decode(format.encode(reciprocal)) == reciprocal;
  return isExact ? std::optional(reciprocal) : std::nullopt;
}

} // namespace

FloatFormat FloatFormat::of(unsigned width) {
  constexpr FloatFormat formats[] = {{mncore::Precision::Half, 6, 9, 'h'},
                                     {mncore::Precision::Single, 8, 23, 'f'},
                                     {mncore::Precision::Double, 11, 52, 'd'}};
  return formats[width / 4];
}

Lanes floatsLike(const Lanes &x, double value) {
  return x.like(FloatFormat::of(x.width).encode(value));
}

Lanes negateFloats(const Lanes &x) { return x ^ FloatFormat::of(x.width).sign(); }

Lanes copySign(const Lanes &magnitude, const Lanes &sign) {
  const uint64_t bit = FloatFormat::of(sign.width).sign();
  return (magnitude & ~bit) | (sign & bit);
}

Lanes isFloatAtLeast(const Lanes &x, const Lanes &y) {
  auto folded = fold(
      {&x, &y}, [&](size_t lane) { return valueAt(x, lane) >= valueAt(y, lane) ? UINT64_MAX : 0; });
  return folded ? *folded : flagOf(opcode("max", x), x, y);
}

Lanes floorOf(const Lanes &x) {
  auto folded = fold({&x}, [&](size_t lane) {
    return FloatFormat::of(x.width).encode(std::floor(valueAt(x, lane)));
  });
  return folded ? *folded : applyAlu(opcode("floor", x), {&x});
}

Lanes relu(const Lanes &x, const Lanes &y) {
  if (x.isConstant())
    return select(isNegative(x), floatsLike(x, -0.0), y);
  return applyAlu(opcode("relu0", x), {&x, &y});
}

Lanes addFloats(const Lanes &x, const Lanes &y) {
  auto folded =
      foldFloats({&x, &y}, [&](size_t lane) { return valueAt(x, lane) + valueAt(y, lane); });
  return folded ? *folded : applyMau("add", {&x, &y});
}

Lanes multiplyFloats(const Lanes &x, const Lanes &y) {
  auto folded =
      foldFloats({&x, &y}, [&](size_t lane) { return valueAt(x, lane) * valueAt(y, lane); });
  return folded ? *folded : applyMau("mul", {&x, &y});
}

Lanes multiplyAdd(const Lanes &x, const Lanes &y, const Lanes &z) {
  auto folded = foldFloats({&x, &y, &z}, [&](size_t lane) -> double {
    if (x.width == sizeof(float))
      return std::fmaf(valueAt(x, lane), valueAt(y, lane), valueAt(z, lane));
    return std::fma(valueAt(x, lane), valueAt(y, lane), valueAt(z, lane));
  });
  return folded ? *folded : applyMau("fma", {&x, &y, &z});
}

Lanes divideFloats(const Lanes &x, const Lanes &y) {
  if (auto folded =
          foldFloats({&x, &y}, [&](size_t lane) { return valueAt(x, lane) / valueAt(y, lane); }))
    return *folded;
  if (const auto reciprocal = exactReciprocal(y))
    return multiplyFloats(x, floatsLike(x, *reciprocal));
  const FloatFormat format = FloatFormat::of(x.width);
  const Lanes zero = x.like(0);
  const Lanes bias = x.like(format.bias());
  const Lanes top = x.like(format.topExponent());
  const Lanes quotient = divideSignificands(withExponent(x, bias), withExponent(y, bias));
  const Lanes exponent = exponentOf(quotient) + exponentOf(x) - exponentOf(y);
  const Lanes isZero = isAtLeast(zero, exponent, Sign::Signed) | isEqual(exponentOf(x), zero) |
                       isEqual(exponentOf(y), top);
  const Lanes isInfinite = isAtLeast(exponent, top, Sign::Signed) | isEqual(exponentOf(x), top) |
                           isEqual(exponentOf(y), zero);
  const Lanes sign = (x ^ y) & format.sign();
  return select(isInfinite, sign | format.infinity(),
                (sign | withExponent(quotient, exponent)) & ~isZero);
}

Lanes squareRoot(const Lanes &x) {
  if (auto folded =
          foldFloats({&x}, [&](size_t lane) { return std::sqrt(std::fabs(valueAt(x, lane))); }))
    return *folded;
  const FloatFormat format = FloatFormat::of(x.width);
  const Lanes power = exponentOf(x) - format.bias();
  const Lanes root = rootOfSignificand(withExponent(x, (power & 1) + format.bias()));
  const Lanes scaled = root + (shiftRight(power, x.like(1), Sign::Signed) << format.fractionBits);
  return select(isEqual(exponentOf(x), x.like(format.topExponent())), x.like(format.infinity()),
                scaled & ~isEqual(exponentOf(x), x.like(0)));
}

} // namespace crosslane::mncl
