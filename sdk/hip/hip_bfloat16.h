/* HIP's older bfloat16 type, which is separate from that of hip_bf16.h. */
#pragma once

#ifndef __cplusplus
typedef struct {
  unsigned short data;
} hip_bfloat16;
#else
#include <cmath>
#include <crosslane/device/float16/formats.h>
#include <ostream>

struct hip_bfloat16 {
  unsigned short data;

  enum truncate_t { truncate };

  hip_bfloat16() = default;
  __CROSSLANE_HOST_DEVICE explicit hip_bfloat16(float __x) : data(__Codec::__narrow(__x)) {}
  __CROSSLANE_HOST_DEVICE explicit hip_bfloat16(float __x, truncate_t)
      : data(__Codec::__narrow<__crosslane::__rounding::__rz>(__x)) {}
  __CROSSLANE_HOST_DEVICE hip_bfloat16 &operator=(float __x) { return *this = hip_bfloat16(__x); }
  __CROSSLANE_HOST_DEVICE operator float() const { return __Codec::__widen(data); }

  static __CROSSLANE_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float __x) {
    return hip_bfloat16(__x);
  }
  static __CROSSLANE_HOST_DEVICE hip_bfloat16 round_to_bfloat16(float __x, truncate_t) {
    return hip_bfloat16(__x, truncate);
  }

private:
  using __Codec = __crosslane::__float16<__crosslane::__brain16>;
};

#define __CROSSLANE_ARITHMETIC(op)                                                                 \
  __CROSSLANE_HOST_DEVICE hip_bfloat16 operator op(hip_bfloat16 __a, hip_bfloat16 __b) {           \
    return hip_bfloat16(float(__a) op float(__b));                                                 \
  }                                                                                                \
  __CROSSLANE_HOST_DEVICE hip_bfloat16 &operator op## = (hip_bfloat16 & __a, hip_bfloat16 __b) {   \
    return __a = __a op __b;                                                                       \
  }

#define __CROSSLANE_SIGN(op)                                                                       \
  __CROSSLANE_HOST_DEVICE hip_bfloat16 operator op(hip_bfloat16 __a) {                             \
    return hip_bfloat16(op float(__a));                                                            \
  }                                                                                                \
  __CROSSLANE_HOST_DEVICE hip_bfloat16 &operator op##op(hip_bfloat16 &__a) {                       \
    return __a = float(__a) op 1;                                                                  \
  }                                                                                                \
  __CROSSLANE_HOST_DEVICE hip_bfloat16 operator op##op(hip_bfloat16 &__a, int) {                   \
    const hip_bfloat16 __before = __a;                                                             \
    op##op __a;                                                                                    \
    return __before;                                                                               \
  }

// Comparisons are the built-in ones of float.
__CROSSLANE_ARITHMETIC(+)
__CROSSLANE_ARITHMETIC(-)
__CROSSLANE_ARITHMETIC(*)
__CROSSLANE_ARITHMETIC(/)
__CROSSLANE_SIGN(+)
__CROSSLANE_SIGN(-)

#undef __CROSSLANE_ARITHMETIC
#undef __CROSSLANE_SIGN

inline std::ostream &operator<<(std::ostream &__stream, hip_bfloat16 __a) {
  return __stream << float(__a);
}

namespace std {
__CROSSLANE_HOST_DEVICE constexpr bool isinf(hip_bfloat16 __a) {
  return (__a.data & 0x7fff) == __crosslane::__brain16::__infinity;
}
__CROSSLANE_HOST_DEVICE constexpr bool isnan(hip_bfloat16 __a) {
  return (__a.data & 0x7fff) > __crosslane::__brain16::__infinity;
}
__CROSSLANE_HOST_DEVICE constexpr bool iszero(hip_bfloat16 __a) { return (__a.data & 0x7fff) == 0; }
__CROSSLANE_HOST_DEVICE hip_bfloat16 sin(hip_bfloat16 __a) { return hip_bfloat16(sinf(__a)); }
__CROSSLANE_HOST_DEVICE hip_bfloat16 cos(hip_bfloat16 __a) { return hip_bfloat16(cosf(__a)); }
} // namespace std
#endif
