// What a source with kernels sees without asking: the device's functions, and the library headers
// that the vendors' compilers bring in and that programs therefore forget to include.
#pragma once

#if defined(__CUDACC__) || defined(__HIPCC__)
// First, so that the inline code of the C++ library sees the device's overloads.
#include <crosslane/device/device.h>

#include <limits>
#include <new>
#include <stdint.h>
#include <type_traits>

// Clang would not let a device function's signature name the host's, though nothing is called.
namespace std {
template <class __T> __device__ typename add_rvalue_reference<__T>::type declval() noexcept;
}
#endif

#ifdef __cplusplus
extern "C++" {
#include <utility>
}
#endif
