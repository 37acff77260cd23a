// dst_reg, the constant registers, and the loops that run a function over a tile's faces.
#pragma once

#include "vectors.h"

__CROSSLANE_BEGIN
namespace sfpi {

/// Where dst_reg[0] is, in vectors from the start of DST.
inline uint32_t __dstOffset;

class __vDReg {
public:
  explicit __vDReg(uint32_t vector) : vector(vector) {}
  __vDReg(const __vDReg &) = default;

  operator vFloat() const { return load(); }
  operator vInt() const { return load(); }
  operator vUInt() const { return load(); }

  void operator=(const vFloat &value) const { store(value, true); }
  void operator=(const __vDReg &other) const { store(vFloat(other.load()), true); }
  template <bool isSigned> void operator=(const __vInteger<isSigned> &value) const {
    store(value, false);
  }
  template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>
  void operator=(T value) const {
    *this = std::conditional_t<std::is_integral_v<T>, vInt, vFloat>(value);
  }

private:
  __Raw load() const {
    __Raw raw;
    crosslane::engine::crosslane_tt_load_lanes(vector, &raw);
    return raw;
  }

  void store(__vBase value, bool areFloats) const {
    const __Raw enabled{~__disabled.bits};
    crosslane::engine::crosslane_tt_store_lanes(vector, &value, &enabled, areFloats);
  }

  const uint32_t vector;
};

struct __DestReg {
  __vDReg operator[](int index) const { return __vDReg(__dstOffset + index); }
  void operator++() const { ++__dstOffset; }
  void operator++(int) const { ++__dstOffset; }
  void operator+=(int count) const { __dstOffset += count; }
};

constexpr __DestReg dst_reg;

enum class LRegs { LReg0, LReg1, LReg2, LReg3, LReg4, LReg5, LReg6, LReg7 };

/// Holds a vector of any type from one function to the next.
struct __vLReg {
  __vBase kept;

  void operator=(const __vBase &value) { __assign(kept, value); }
  operator vFloat() const { return __Raw{kept.bits}; }
  operator vInt() const { return __Raw{kept.bits}; }
  operator vUInt() const { return __Raw{kept.bits}; }
};

struct __LReg {
  __vLReg registers[8];

  __vLReg &operator[](LRegs name) { return registers[static_cast<int>(name)]; }
};

inline __LReg l_reg;

constexpr vFloat vConst0 = 0.0F;
constexpr vFloat vConst1 = 1.0F;
constexpr vFloat vConstNeg1 = -1.0F;
constexpr vFloat vConst0p8373 = 0.8373F;
constexpr vInt vConstTileId =
    __Raw{{0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
           32, 34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62}};

/// Each programmable constant has two names.
union __Programmable {
  vFloat asFloat{};
  vInt asInt;
};

inline __Programmable __programmable[3];
constexpr vFloat &vConstFloatPrgm0 = __programmable[0].asFloat;
constexpr vFloat &vConstFloatPrgm1 = __programmable[1].asFloat;
constexpr vFloat &vConstFloatPrgm2 = __programmable[2].asFloat;
constexpr vInt &vConstIntPrgm0 = __programmable[0].asInt;
constexpr vInt &vConstIntPrgm1 = __programmable[1].asInt;
constexpr vInt &vConstIntPrgm2 = __programmable[2].asInt;

template <class Function, class... Arguments>
void __forEachFace(uint32_t tile, int mode, Function &function, Arguments &...arguments) {
  for (uint32_t face = 0; face < 4; ++face)
    if (crosslane::engine::facesOf(mode) >> face & 1) {
      __dstOffset = tile * 32 + face * 8;
      function(arguments...);
    }
  __dstOffset = 0;
}

} // namespace sfpi

template <bool, class Function, class... Arguments>
void _llk_math_eltwise_unary_sfpu_params_(Function &&function, uint32_t dst, int mode = ckernel::RC,
                                          Arguments &&...arguments) {
  sfpi::__forEachFace(dst, mode, function, arguments...);
}

template <bool, class Function, class... Arguments>
void llk_math_eltwise_unary_sfpu_params(Function &&function, uint32_t dst, int mode = ckernel::RC,
                                        Arguments &&...arguments) {
  sfpi::__forEachFace(dst, mode, function, arguments...);
}

template <bool, class Function, class... Arguments>
void _llk_math_eltwise_binary_sfpu_params_(Function &&function, uint32_t x, uint32_t y,
                                           uint32_t output, int mode = ckernel::RC,
                                           Arguments &&...arguments) {
  sfpi::__forEachFace(0, mode, function, x, y, output, arguments...);
}

template <bool, class Function, class... Arguments>
void _llk_math_eltwise_ternary_sfpu_params_(Function &&function, uint32_t x, uint32_t y, uint32_t z,
                                            uint32_t output, int mode = ckernel::RC,
                                            Arguments &&...arguments) {
  sfpi::__forEachFace(0, mode, function, x, y, z, output, arguments...);
}
__CROSSLANE_END
