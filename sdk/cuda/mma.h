// The warp matrix API, over PTX's `mma`. So a GPU needs compute capability 8.0 for it.
#pragma once

#include "cuda_bf16.h"
#include "cuda_runtime.h"

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

template <class __T> struct __stored {
  typedef __T __type;
};
template <> struct __stored<precision::tf32> {
  typedef float __type;
};

// A fragment is made of tiles of eight lines: rows, or for matrix_b columns. A quad of lanes has a
// line, and each lane a run of its elements. Tiles go down the lines first, and then along them.
template <class __Use, int __m, int __n, int __k, class __T, class __Layout = void>
struct fragment {
  typedef __T element_type;
  typedef typename __stored<__T>::__type storage_element_type;

  static constexpr bool __is_sum = std::is_same<__Use, accumulator>::value;
  static constexpr bool __has_columns = std::is_same<__Use, matrix_b>::value;
  static constexpr int __groups = (__has_columns ? __n : __m) / 8;
  static constexpr int __run = __is_sum                           ? 2
                               : sizeof(storage_element_type) < 4 ? 4 / sizeof(storage_element_type)
                                                                  : 1;
  enum {
    num_elements = __groups * (__is_sum ? __n : __k) / 4,
    num_storage_elements = num_elements
  };

  static __CROSSLANE_DEVICE size_t __offset(int __element, unsigned __stride, bool __is_row_major) {
    const unsigned __lane = __crosslane_lane_index(), __tile = __element / __run;
    const size_t __line = 8 * (__tile % __groups) + __lane / 4;
    const size_t __along = (4 * (__tile / __groups) + __lane % 4) * __run + __element % __run;
    return __is_row_major != __has_columns ? __line * __stride + __along
                                           : __along * __stride + __line;
  }

  __CROSSLANE_DEVICE const storage_element_type *__tile(int __group, int __step) const {
    return x + (__step * __groups + __group) * __run;
  }

  alignas(8) storage_element_type x[num_elements];
};

template <class __Fragment, class __T>
__CROSSLANE_DEVICE void fill_fragment(__Fragment &__f, const __T &__value) {
#pragma unroll
  for (auto &__element : __f.x)
    __element = typename __Fragment::storage_element_type(__value);
}

template <class __Fragment>
__CROSSLANE_DEVICE void load_matrix_sync(__Fragment &__f,
                                         const typename __Fragment::storage_element_type *__from,
                                         unsigned __stride, layout_t __layout) {
  __syncwarp();
#pragma unroll
  for (int __i = 0; __i < __f.num_elements; ++__i)
    __f.x[__i] = __from[__f.__offset(__i, __stride, __layout == mem_row_major)];
}

template <class __Use, int __m, int __n, int __k, class __T, class __Layout>
__CROSSLANE_DEVICE void load_matrix_sync(fragment<__Use, __m, __n, __k, __T, __Layout> &__f,
                                         const typename __stored<__T>::__type *__from,
                                         unsigned __stride) {
  static_assert(!std::is_void<__Layout>::value, "an accumulator is loaded with a layout");
  load_matrix_sync(__f, __from, __stride,
                   std::is_same<__Layout, row_major>::value ? mem_row_major : mem_col_major);
}

template <class __Fragment>
__CROSSLANE_DEVICE void store_matrix_sync(typename __Fragment::storage_element_type *__to,
                                          const __Fragment &__f, unsigned __stride,
                                          layout_t __layout) {
  __syncwarp();
#pragma unroll
  for (int __i = 0; __i < __f.num_elements; ++__i)
    __to[__f.__offset(__i, __stride, __layout == mem_row_major)] = __f.x[__i];
  __syncwarp();
}

__CROSSLANE_DEVICE float __float_to_tf32(float __value) {
  __asm__("{ .reg .b32 t; cvt.rna.tf32.f32 t, %0; mov.b32 %0, t; }" : "+f"(__value));
  return __value;
}

// Adds the product of two tiles of A, one above the other, and one of B.
#define __CROSSLANE_PRODUCT(Factor, Sum, constraint, suffix)                                       \
  __CROSSLANE_DEVICE void __add_product(const Factor *, Sum(&__s)[4], unsigned __upper,            \
                                        unsigned __lower, unsigned __b) {                          \
    __asm__ volatile("mma.sync.aligned." suffix " {%0,%1,%2,%3}, {%4,%5}, {%6}, {%0,%1,%2,%3};"    \
                     : constraint(__s[0]), constraint(__s[1]), constraint(__s[2]),                 \
                       constraint(__s[3])                                                          \
                     : "r"(__upper), "r"(__lower), "r"(__b));                                      \
  }
__CROSSLANE_PRODUCT(__half, float, "+f", "m16n8k8.row.col.f32.f16.f16.f32")
__CROSSLANE_PRODUCT(__nv_bfloat16, float, "+f", "m16n8k8.row.col.f32.bf16.bf16.f32")
__CROSSLANE_PRODUCT(precision::tf32, float, "+f", "m16n8k4.row.col.f32.tf32.tf32.f32")
__CROSSLANE_PRODUCT(signed char, int, "+r", "m16n8k16.row.col.s32.s8.s8.s32")
__CROSSLANE_PRODUCT(unsigned char, int, "+r", "m16n8k16.row.col.s32.u8.u8.s32")
#undef __CROSSLANE_PRODUCT

template <int __m, int __n, int __k, class __D, class __T, class __LayoutA, class __LayoutB,
          class __C>
__CROSSLANE_DEVICE void mma_sync(fragment<accumulator, __m, __n, __k, __D> &__d,
                                 const fragment<matrix_a, __m, __n, __k, __T, __LayoutA> &__a,
                                 const fragment<matrix_b, __m, __n, __k, __T, __LayoutB> &__b,
                                 const fragment<accumulator, __m, __n, __k, __C> &__c,
                                 bool __saturates = false) {
  typedef typename std::conditional<std::is_integral<__C>::value, int, float>::type __Sum;
  constexpr int __groups = __m / 8, __steps = __k / 4 / std::decay<decltype(__a)>::type::__run;
  const auto __word = [](const void *__tile) { return *static_cast<const unsigned *>(__tile); };
#pragma unroll
  for (int __column = 0; __column < __n / 8; ++__column)
#pragma unroll
    for (int __row = 0; __row < __groups; __row += 2) {
      // With only eight rows, the lower tile repeats the upper.
      constexpr int __count = __groups > 1 ? 4 : 2;
      const int __first = 2 * (__column * __groups + __row);
      const bool __adds_last = std::is_integral<__C>::value && __saturates;
      __Sum __sums[4] = {};
#pragma unroll
      for (int __i = 0; __i < __count; ++__i)
        __sums[__i] = __adds_last ? __Sum(0) : __Sum(__c.x[__first + __i]);
#pragma unroll
      for (int __step = 0; __step < __steps; ++__step)
        __add_product((const __T *)nullptr, __sums, __word(__a.__tile(__row, __step)),
                      __word(__a.__tile(__row + (__groups > 1), __step)),
                      __word(__b.__tile(__column, __step)));
#pragma unroll
      for (int __i = 0; __i < __count; ++__i)
        __d.x[__first + __i] =
            __adds_last
                ? __D(__builtin_elementwise_add_sat(int(__sums[__i]), int(__c.x[__first + __i])))
                : __D(__sums[__i]);
    }
}

template <class __LayoutA, class __LayoutB>
__CROSSLANE_DEVICE void mma_sync(fragment<accumulator, 8, 8, 4, double> &__d,
                                 const fragment<matrix_a, 8, 8, 4, double, __LayoutA> &__a,
                                 const fragment<matrix_b, 8, 8, 4, double, __LayoutB> &__b,
                                 const fragment<accumulator, 8, 8, 4, double> &__c) {
  __asm__ volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%4,%5};"
                   : "=d"(__d.x[0]), "=d"(__d.x[1])
                   : "d"(__a.x[0]), "d"(__b.x[0]), "d"(__c.x[0]), "d"(__c.x[1]));
}

} // namespace wmma
} // namespace nvcuda
#endif
