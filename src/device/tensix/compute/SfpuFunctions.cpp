#include "device/tensix/compute/SfpuFunctions.h"

#include "math/ErrorFunction.h"
#include "math/Hyperbolic.h"
#include "support/x86/Vectorised.h"

#include <cmath>
#include <numeric>

// Results must not depend on whether the processor can fuse. The math library does fuse, so it is
// given doubles, whose last bits a float does not see.
#pragma clang fp contract(off)

namespace crosslane::tensix {
namespace {

/// How a row's words are read, and its result is written.
template <class Stored, class Computed, class Result, bool fitted = false> struct Values {
  static constexpr bool givesFloats = std::is_same_v<Result, float>;
  static constexpr bool needsInit = fitted;

  static Computed read(uint32_t bits) { return std::bit_cast<Stored>(bits); }
  static uint32_t write(auto value) { return std::bit_cast<uint32_t>(static_cast<Result>(value)); }
};

using Float = Values<float, float, float>;
using Precise = Values<float, double, float>;
using Fitted = Values<float, double, float, true>;
using Int = Values<int32_t, int32_t, int32_t>;
using Bits = Values<uint32_t, uint32_t, uint32_t>;
using ToFloat = Values<uint32_t, uint32_t, float>;

/// It goes toward zero, unless it `rounds`.
uint32_t integerWithin(double value, int32_t lowest, uint32_t highest, bool rounds) {
  if (math::isNan(value))
    return highest;
  return static_cast<int64_t>(math::clamp<double>(value + (rounds ? 0.5 : 0), lowest, highest));
}

template <class Kind, auto function>
void computeAll(uint32_t *__restrict result, const SfpuOperands *operands) {
  const auto [x, y, z] = operands->inputs;
  const auto [p, q, r] = operands->parameters;
  for (size_t i = 0; i < tileValues; ++i)
    result[i] = Kind::write(function(Kind::read((*x)[i]), Kind::read((*y)[i]), Kind::read((*z)[i]),
                                     Kind::read(p), Kind::read(q), Kind::read(r)));
}

template <class Kind, auto function> constexpr SfpuRow row(const char *name) {
  return {name,
          [](Tile &result, const SfpuOperands &operands) {
            vectorised<computeAll<Kind, function>>(result.data(), &operands);
          },
          Kind::givesFloats, Kind::needsInit};
}

#define UNUSED [[maybe_unused]] auto
constexpr SfpuRow rows[] = {
#define SFPU(form, name, Kind, ...)                                                                \
  row<Kind, [](UNUSED x, UNUSED y, UNUSED z, UNUSED p, UNUSED q, UNUSED r) {                       \
    return __VA_ARGS__;                                                                            \
  }>(#name),
#include <crosslane/tt/sfpu_functions.def>
};

} // namespace

const SfpuRow &rowOf(engine::SfpuFunction function) { return rows[static_cast<size_t>(function)]; }

} // namespace crosslane::tensix
