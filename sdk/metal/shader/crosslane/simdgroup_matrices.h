// An 8x8 matrix that a whole SIMD group holds. As on Apple's GPUs, a lane has two neighbours of a
// row: from its highest bit down, its number is row / 4, column / 4, row % 4 and column / 2 % 2.
#pragma once

namespace metal {

template <class _T, int _Columns = 8, int _Rows = _Columns> struct simdgroup_matrix {
  static_assert(_Columns == 8 && _Rows == 8, "a simdgroup_matrix is 8x8");
  using storage_type = vec<_T, 2>;

  static uint __row() {
    return (__crosslane_lane_index() >> 2 & 4) | (__crosslane_lane_index() >> 1 & 3);
  }
  static uint __column() {
    return (__crosslane_lane_index() >> 1 & 4) | (__crosslane_lane_index() << 1 & 2);
  }

  simdgroup_matrix() = default;
  simdgroup_matrix(_T __diagonal)
      : __elements(__row() == __column() ? __diagonal : _T(0),
                   __row() == __column() + 1 ? __diagonal : _T(0)) {}

  storage_type &thread_elements() { return __elements; }
  const storage_type &thread_elements() const { return __elements; }

  storage_type __elements;
};

typedef simdgroup_matrix<half> simdgroup_half8x8;
typedef simdgroup_matrix<bfloat> simdgroup_bfloat8x8;
typedef simdgroup_matrix<float> simdgroup_float8x8;

template <class _T, int _Columns = 8, int _Rows = _Columns, class _U>
simdgroup_matrix<_T, _Columns, _Rows> make_filled_simdgroup_matrix(_U __value) {
  simdgroup_matrix<_T, _Columns, _Rows> __filled;
  __filled.__elements = static_cast<_T>(__value);
  return __filled;
}

/// Where one of the lane's two elements lies.
template <class _T>
ulong __position_of(int __element, ulong __stride, ulong2 __origin, bool __transposes) {
  const ulong __row = simdgroup_matrix<_T>::__row();
  const ulong __column = simdgroup_matrix<_T>::__column() + __element;
  return (__origin.y + (__transposes ? __column : __row)) * __stride + __origin.x +
         (__transposes ? __row : __column);
}

template <class _T, class _Memory>
void simdgroup_load(simdgroup_matrix<_T> &__matrix, _Memory *__source, ulong __stride = 8,
                    ulong2 __origin = 0, bool __transposes = false) {
  static_assert(is_same_v<remove_addrspace_t<remove_cv_t<_Memory>>, _T>,
                "simdgroup_load needs memory of the matrix's own type");
  __matrix.__elements.x = __source[__position_of<_T>(0, __stride, __origin, __transposes)];
  __matrix.__elements.y = __source[__position_of<_T>(1, __stride, __origin, __transposes)];
}

template <class _T, class _Memory>
void simdgroup_store(simdgroup_matrix<_T> __matrix, _Memory *__target, ulong __stride = 8,
                     ulong2 __origin = 0, bool __transposes = false) {
  static_assert(is_same_v<remove_addrspace_t<remove_cv_t<_Memory>>, _T>,
                "simdgroup_store needs memory of the matrix's own type");
  __target[__position_of<_T>(0, __stride, __origin, __transposes)] = __matrix.__elements.x;
  __target[__position_of<_T>(1, __stride, __origin, __transposes)] = __matrix.__elements.y;
}

/// It sums in float, whatever the types.
inline float2 __multiply_add(float2 __a, float2 __b, float2 __sum) {
  const uint __lane = __crosslane_lane_index();
  const auto __of = [](float __value, uint __source) {
    return as_type<float>(__crosslane_warp_shuffle(__all_lanes, as_type<uint>(__value), __source));
  };
#define __CROSSLANE_TERM(k, element)                                                               \
  {                                                                                                \
    const float __left = __of(__a.element, (__lane & 0b10110) | (k & 4) << 1 | (k & 2) >> 1);      \
    const uint __source = (__lane & 0b01001) | (k & 4) << 2 | (k & 3) << 1;                        \
    __sum.x += __left * __of(__b.x, __source);                                                     \
    __sum.y += __left * __of(__b.y, __source);                                                     \
  }
  __CROSSLANE_TERM(0, x)
  __CROSSLANE_TERM(1, y)
  __CROSSLANE_TERM(2, x)
  __CROSSLANE_TERM(3, y)
  __CROSSLANE_TERM(4, x)
  __CROSSLANE_TERM(5, y)
  __CROSSLANE_TERM(6, x)
  __CROSSLANE_TERM(7, y)
#undef __CROSSLANE_TERM
  return __sum;
}

/// A GPU's tensor cores take the place of these two. Each operand is a lane's pair of elements.
inline float2 __multiply_add_halves(uint __a, uint __b, float2 __sum) {
  return __multiply_add(float2(as_type<half2>(__a)), float2(as_type<half2>(__b)), __sum);
}
inline float2 __multiply_add_bfloats(uint __a, uint __b, float2 __sum) {
  return __multiply_add(float2(as_type<bfloat2>(__a)), float2(as_type<bfloat2>(__b)), __sum);
}

template <class _A, class _B>
float2 __multiply_add(simdgroup_matrix<_A> __a, simdgroup_matrix<_B> __b, float2 __sum) {
  return __multiply_add(float2(__a.__elements), float2(__b.__elements), __sum);
}
inline float2 __multiply_add(simdgroup_half8x8 __a, simdgroup_half8x8 __b, float2 __sum) {
  return __multiply_add_halves(as_type<uint>(__a.__elements), as_type<uint>(__b.__elements), __sum);
}
inline float2 __multiply_add(simdgroup_bfloat8x8 __a, simdgroup_bfloat8x8 __b, float2 __sum) {
  return __multiply_add_bfloats(as_type<uint>(__a.__elements), as_type<uint>(__b.__elements),
                                __sum);
}

template <class _D, class _A, class _B, class _C>
void simdgroup_multiply_accumulate(simdgroup_matrix<_D> &__result, simdgroup_matrix<_A> __a,
                                   simdgroup_matrix<_B> __b, simdgroup_matrix<_C> __c) {
  __result.__elements = vec<_D, 2>(__multiply_add(__a, __b, float2(__c.__elements)));
}

template <class _D, class _A, class _B>
void simdgroup_multiply(simdgroup_matrix<_D> &__result, simdgroup_matrix<_A> __a,
                        simdgroup_matrix<_B> __b) {
  simdgroup_multiply_accumulate(__result, __a, __b, make_filled_simdgroup_matrix<float>(0));
}

template <class _T>
simdgroup_matrix<_T> operator*(simdgroup_matrix<_T> __a, simdgroup_matrix<_T> __b) {
  simdgroup_matrix<_T> __product;
  simdgroup_multiply(__product, __a, __b);
  return __product;
}

} // namespace metal
