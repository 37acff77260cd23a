// SFPI's vectors of 32 lanes. As on a card, an assignment changes only the lanes that are enabled.
#pragma once

#include "../sfpu.h"

#define sfpi_inline inline __attribute__((always_inline))

__CROSSLANE_BEGIN
namespace sfpi {

using __Words = uint32_t __attribute__((vector_size(128), aligned(16)));
using __Ints = int32_t __attribute__((vector_size(128), aligned(16)));
using __Floats = float __attribute__((vector_size(128), aligned(16)));

constexpr uint32_t __signBit = 0x80000000;
constexpr uint32_t __exponentBits = 0x7f800000;
constexpr uint32_t __mantissaBits = 0x007fffff;

struct __vBase {
  __Words bits{};
};

/// All ones in each lane that v_if and its kin have switched off.
inline __vBase __disabled;

inline void __assign(__vBase &to, const __vBase &from) {
  to.bits = (to.bits & __disabled.bits) | (from.bits & ~__disabled.bits);
}

/// All ones in each lane where it holds.
struct __vCond {
  __Ints holds;

  __vCond operator!() const { return {~holds}; }
  __vCond operator&&(const __vCond &other) const { return {holds & other.holds}; }
  __vCond operator||(const __vCond &other) const { return {holds | other.holds}; }
};

/// A 16-bit float, from a value or from its bits.
class s2vFloat16 {
public:
  enum Format { fp16a, fp16b };

  template <class T> constexpr s2vFloat16(T value, Format format = fp16b) : bits(0) {
    using namespace crosslane::engine;
    if constexpr (std::is_floating_point_v<T>)
      bits = bitsOf(value) & (format == fp16a ? 0xffffe000 : 0xffff0000);
    else
      bits = format == fp16a ? bitsOf(valueOfFloat16(value)) : static_cast<uint32_t>(value) << 16;
  }

  uint32_t bits;
};

struct s2vFloat16a : s2vFloat16 {
  template <class T> constexpr s2vFloat16a(T value) : s2vFloat16(value, fp16a) {}
};

struct s2vFloat16b : s2vFloat16 {
  template <class T> constexpr s2vFloat16b(T value) : s2vFloat16(value, fp16b) {}
};

/// Makes a vector of any type from its bits.
struct __Raw {
  __Words bits;
};

class vFloat : public __vBase {
public:
  vFloat() = default;
  vFloat(const vFloat &) = default;
  constexpr vFloat(float value) : __vBase{__Words{} + crosslane::engine::bitsOf(value)} {}
  template <class T, std::enable_if_t<std::is_base_of_v<s2vFloat16, T>, int> = 0>
  vFloat(T value) : __vBase{__Words{} + value.bits} {}
  vFloat(const __Raw &raw) : __vBase{raw.bits} {}

  vFloat &operator=(const vFloat &other) {
    __assign(*this, other);
    return *this;
  }
};

/// The vector unit has no denormals.
inline vFloat __flushed(const __Floats &values) {
  const auto bits = __Words(values);
  return __Raw{(bits & __exponentBits) != 0 ? bits : __Words{}};
}

#define __CROSSLANE_ARITHMETIC(op)                                                                 \
  inline vFloat operator op(const vFloat &a, const vFloat &b) {                                    \
    return __flushed(__Floats(a.bits) op __Floats(b.bits));                                        \
  }                                                                                                \
  inline vFloat &operator op## = (vFloat & a, const vFloat &b) { return a = a op b; }
__CROSSLANE_ARITHMETIC(+)
__CROSSLANE_ARITHMETIC(-)
__CROSSLANE_ARITHMETIC(*)
#undef __CROSSLANE_ARITHMETIC

inline vFloat operator-(const vFloat &a) { return __Raw{a.bits ^ __signBit}; }
inline vFloat &operator++(vFloat &a) { return a += 1.0F; }
inline vFloat &operator--(vFloat &a) { return a -= 1.0F; }

inline vFloat operator++(vFloat &a, int) {
  const vFloat old = a;
  ++a;
  return old;
}

inline vFloat operator--(vFloat &a, int) {
  const vFloat old = a;
  --a;
  return old;
}

#define __CROSSLANE_COMPARISONS(each) each(==) each(!=) each(<) each(<=) each(>) each(>=)
#define __CROSSLANE_COMPARISON(op)                                                                 \
  inline __vCond operator op(const vFloat &a, const vFloat &b) {                                   \
    return {__Floats(a.bits) op __Floats(b.bits)};                                                 \
  }
__CROSSLANE_COMPARISONS(__CROSSLANE_COMPARISON)
#undef __CROSSLANE_COMPARISON

template <bool isSigned> class __vInteger : public __vBase {
  using Self = __vInteger;

public:
  __vInteger() = default;
  __vInteger(const __vInteger &) = default;
  __vInteger(const __vInteger<!isSigned> &other) : __vBase{other.bits} {}
  template <class T, std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, int> = 0>
  constexpr __vInteger(T value) : __vBase{__Words{} + static_cast<uint32_t>(value)} {}
  constexpr __vInteger(const __Raw &raw) : __vBase{raw.bits} {}
  __vInteger(const __vCond &condition) : __vBase{__Words(condition.holds) & 1} {}

  Self &operator=(const Self &other) {
    __assign(*this, other);
    return *this;
  }

#define __CROSSLANE_ARITHMETIC(op)                                                                 \
  Self operator op(const Self &other) const { return __Raw{bits op other.bits}; }                  \
  Self &operator op## = (const Self &other) { return *this = *this op other; }                     \
  friend Self operator op(int32_t a, const Self &b) { return Self(a) op b; }
  __CROSSLANE_ARITHMETIC(+)
  __CROSSLANE_ARITHMETIC(-)
  __CROSSLANE_ARITHMETIC(&)
  __CROSSLANE_ARITHMETIC(|)
  __CROSSLANE_ARITHMETIC(^)
#undef __CROSSLANE_ARITHMETIC

#define __CROSSLANE_COMPARISON(op)                                                                 \
  __vCond operator op(const Self &other) const {                                                   \
    return {isSigned ? __Ints(bits) op __Ints(other.bits) : bits op other.bits};                   \
  }
  __CROSSLANE_COMPARISONS(__CROSSLANE_COMPARISON)
#undef __CROSSLANE_COMPARISON
#undef __CROSSLANE_COMPARISONS

  Self operator~() const { return __Raw{~bits}; }
  Self operator-() const { return __Raw{-bits}; }
  Self operator<<(const Self &count) const { return __Raw{bits << (count.bits & 31)}; }
  Self operator>>(const Self &count) const {
    const __Words places = count.bits & 31;
    return __Raw{isSigned ? __Words(__Ints(bits) >> __Ints(places)) : bits >> places};
  }
  Self &operator<<=(const Self &count) { return *this = *this << count; }
  Self &operator>>=(const Self &count) { return *this = *this >> count; }
  Self &operator++() { return *this += 1; }
  Self &operator--() { return *this -= 1; }
  Self operator++(int) {
    const Self old = *this;
    ++*this;
    return old;
  }
  Self operator--(int) {
    const Self old = *this;
    --*this;
    return old;
  }
};

using vInt = __vInteger<true>;
using vUInt = __vInteger<false>;

template <class Vector> Vector reinterpret(const __vBase &vector) { return __Raw{vector.bits}; }

} // namespace sfpi
__CROSSLANE_END
