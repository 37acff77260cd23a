// cl_khr_integer_dot_product.

#include "builtins/Types.h"

namespace crosslane::builtins {

template <typename Left, typename Right, typename Sum> struct DotProduct {
  static Sum dot(Vector<Left, 4> x, Vector<Right, 4> y) {
    return x[0] * y[0] + x[1] * y[1] + x[2] * y[2] + x[3] * y[3];
  }

  static Sum dot_acc_sat(Vector<Left, 4> x, Vector<Right, 4> y, Sum sum) {
    return __builtin_elementwise_add_sat(dot(x, y), sum);
  }
};

template <typename T> Vector<T, 4> unpack(uint bytes) {
  return {T(bytes), T(bytes >> 8), T(bytes >> 16), T(bytes >> 24)};
}

#define DEFINE_DOT_PRODUCT(signs, Left, Right, Sum)                                                \
  template struct DotProduct<Left, Right, Sum>;                                                    \
  Sum dot_4x8packed_##signs##_##Sum(uint x, uint y) {                                              \
    return DotProduct<Left, Right, Sum>::dot(unpack<Left>(x), unpack<Right>(y));                   \
  }                                                                                                \
  Sum dot_acc_sat_4x8packed_##signs##_##Sum(uint x, uint y, Sum sum) {                             \
    return DotProduct<Left, Right, Sum>::dot_acc_sat(unpack<Left>(x), unpack<Right>(y), sum);      \
  }

DEFINE_DOT_PRODUCT(uu, uchar, uchar, uint)
DEFINE_DOT_PRODUCT(ss, char, char, int)
DEFINE_DOT_PRODUCT(us, uchar, char, int)
DEFINE_DOT_PRODUCT(su, char, uchar, int)

} // namespace crosslane::builtins
