// The parts of the C and C++ libraries that kernels may call, and the GPU's clock, sleep and trap.
#pragma once

#include "operations.h"
#include "qualifiers.h"

// Programs count on the vendors' runtime headers to include these.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// Clang packs the arguments and calls vprintf, which the front end makes the printf operation.
extern "C" __device__ int printf(const char *__format, ...) __attribute__((format(printf, 1, 2)));

__CROSSLANE_DEVICE void *malloc(size_t __bytes) noexcept { return __crosslane_malloc(__bytes); }
__CROSSLANE_DEVICE void free(void *__pointer) noexcept { __crosslane_free(__pointer); }
__CROSSLANE_DEVICE void *memcpy(void *__to, const void *__from, size_t __bytes) noexcept {
  return __builtin_memcpy(__to, __from, __bytes);
}
__CROSSLANE_DEVICE void *memset(void *__to, int __byte, size_t __bytes) noexcept {
  return __builtin_memset(__to, __byte, __bytes);
}
__CROSSLANE_DEVICE clock_t clock() noexcept { return __crosslane_clock(); }
__CROSSLANE_DEVICE __attribute__((noreturn)) void abort() noexcept { __crosslane_trap(); }
__CROSSLANE_DEVICE __attribute__((noreturn)) void __assert_fail(const char *__expression,
                                                                const char *__file, unsigned __line,
                                                                const char *__function) noexcept {
  __crosslane_assert_fail(__expression, __file, __line, __function);
}

// A using-declaration sees only the overloads before it, and <cstdlib> has already been read.
namespace std {
using ::abort;
using ::clock;
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
using ::printf;
} // namespace std

// Clang's wrapper of this header defines the device's new and delete on malloc and free.
#include <new>

__CROSSLANE_DEVICE long long clock64() { return __crosslane_clock(); }
__CROSSLANE_DEVICE_DEFAULT void __nanosleep(unsigned __nanoseconds) {
  __crosslane_sleep(__nanoseconds);
}
__CROSSLANE_DEVICE __attribute__((noreturn)) void __trap() { __crosslane_trap(); }
__CROSSLANE_DEVICE __attribute__((noreturn)) void __brkpt() { __crosslane_trap(); }

#ifdef __HIPCC__
__CROSSLANE_DEVICE long long __clock() { return __crosslane_clock(); }
__CROSSLANE_DEVICE long long __clock64() { return __crosslane_clock(); }
__CROSSLANE_DEVICE long long wall_clock64() { return __crosslane_clock(); }
#endif
