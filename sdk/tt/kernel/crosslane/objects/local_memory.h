#pragma once

#include "noc.h"

__CROSSLANE_BEGIN
namespace experimental {

/// A pointer into this core's L1.
template <class _T, class _Address = uint32_t> class CoreLocalMem {
public:
  CoreLocalMem(_Address __address) : __first(reinterpret_cast<_T *>(uintptr_t{__address})) {}
  template <class _U, std::enable_if_t<std::is_convertible_v<_U *, _T *>, int> = 0>
  CoreLocalMem(_U *__first) : __first(__first) {}

  _Address get_address() const { return reinterpret_cast<uintptr_t>(__first); }
  _T *get_unsafe_ptr() const { return __first; }
  explicit operator bool() const { return __first; }

  _T &operator*() const { return *__first; }
  _T *operator->() const { return __first; }
  _T &operator[](uint32_t __index) const { return __first[__index]; }

  CoreLocalMem operator+(int32_t __count) const { return __first + __count; }
  CoreLocalMem operator-(int32_t __count) const { return __first - __count; }
  int32_t operator-(const CoreLocalMem &__other) const { return __first - __other.__first; }
  CoreLocalMem &operator+=(int32_t __count) { return *this = *this + __count; }
  CoreLocalMem &operator-=(int32_t __count) { return *this = *this - __count; }
  CoreLocalMem &operator++() { return *this += 1; }
  CoreLocalMem &operator--() { return *this -= 1; }
  CoreLocalMem operator++(int) { return __first++; }
  CoreLocalMem operator--(int) { return __first--; }

#define __CROSSLANE_COMPARISON(sign)                                                               \
  bool operator sign(const CoreLocalMem &__other) const { return __first sign __other.__first; }
  __CROSSLANE_COMPARISON(==)
  __CROSSLANE_COMPARISON(!=)
  __CROSSLANE_COMPARISON(<)
  __CROSSLANE_COMPARISON(<=)
  __CROSSLANE_COMPARISON(>)
  __CROSSLANE_COMPARISON(>=)
#undef __CROSSLANE_COMPARISON

private:
  _T *__first;
};

#ifndef COMPILE_FOR_TRISC
struct __past_pointer {
  template <class _Pointer> uint32_t __address(_Pointer __pointer, bool) const {
    return __pointer.get_address() + offset_bytes;
  }
  uint32_t offset_bytes;
};
template <class _T, class _Address>
struct noc_traits_t<CoreLocalMem<_T, _Address>> : __end_traits<__past_pointer, true> {};
#endif

} // namespace experimental
__CROSSLANE_END
