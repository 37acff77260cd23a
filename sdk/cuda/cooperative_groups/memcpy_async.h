// Copies that a group makes together. Each thread's part is done at once, so a wait is a barrier.
#pragma once

#include <cooperative_groups.h>

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
namespace cooperative_groups {
namespace __v1 {

template <class __Group, class __T, class __Size>
__CROSSLANE_DEVICE void memcpy_async(const __Group &__group, __T *__to, const __T *__from,
                                     const __Size &__size) {
  typedef typename std::conditional<std::is_void<__T>::value, char, __T>::type __Element;
  typedef
      typename __crosslane::__word<alignof(__Element) < 8 ? alignof(__Element) : 8>::__type __Piece;
  const size_t __bytes = size_t(__size), __pieces = __bytes / sizeof(__Piece);
  for (size_t __i = __group.thread_rank(); __i < __pieces; __i += __group.size())
    ((__Piece *)__to)[__i] = ((const __Piece *)__from)[__i];
  for (size_t __i = __pieces * sizeof(__Piece) + __group.thread_rank(); __i < __bytes;
       __i += __group.size())
    ((char *)__to)[__i] = ((const char *)__from)[__i];
}

// These counts are of elements, and the smaller holds.
template <class __Group, class __T, class __ToCount, class __FromCount>
__CROSSLANE_DEVICE void memcpy_async(const __Group &__group, __T *__to, const __ToCount &__room,
                                     const __T *__from, const __FromCount &__count) {
  memcpy_async(__group, __to, __from,
               sizeof(__T) * __builtin_elementwise_min(size_t(__room), size_t(__count)));
}

template <class __Group> __CROSSLANE_DEVICE void wait(const __Group &__group) { __group.sync(); }
template <unsigned, class __Group> __CROSSLANE_DEVICE void wait_prior(const __Group &__group) {
  __group.sync();
}

} // namespace __v1
} // namespace cooperative_groups
#endif
