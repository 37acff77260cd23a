// What every Metal source has without an #include. These headers are written in the language
// itself.
#pragma once

// The library's functions take the line of the user's call.
#define __CROSSLANE_BEGIN                                                                          \
  _Pragma("clang attribute push(__attribute__((always_inline)), apply_to = function)")             \
      _Pragma("clang attribute(__attribute__((nodebug)), apply_to = hasType(functionType))")
#define __CROSSLANE_END _Pragma("clang attribute pop")

#define METAL_FUNC inline __attribute__((always_inline))
#define METAL_ASM inline
#define METAL_INTERNAL static
#define coherent(scope)

typedef _Float16 half;
typedef __bf16 bfloat;
typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned int uint;
typedef unsigned long ulong;
typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef uint uint32_t;
typedef ulong uint64_t;
typedef ulong size_t;
typedef long ptrdiff_t;
typedef ulong uintptr_t;
typedef long intptr_t;

/// The compiler puts a cast to this before a string literal.
typedef constant char *__crosslane_text;

bool __crosslane_is_defined(const void *) __asm__("metal.is.defined");
#define is_function_constant_defined(name) __crosslane_is_defined(&(name))

#include "operations.h"
#include "traits.h"
#include "vectors.h"

namespace metal {

using ::bfloat;
using ::half;
using ::size_t;
using ::uchar;
using ::uint;
using ::ulong;
using ::ushort;

enum thread_scope {
  thread_scope_thread = 0,
  thread_scope_threadgroup = 1,
  thread_scope_device = 2,
  thread_scope_simdgroup = 4
};

} // namespace metal

__CROSSLANE_BEGIN

template <class _To, class _From> constexpr _To as_type(_From __value) {
  static_assert(sizeof(_To) == sizeof(_From), "as_type needs two types of one size");
  return __builtin_bit_cast(_To, __value);
}

__CROSSLANE_END

namespace metal {
using ::as_type;
}
