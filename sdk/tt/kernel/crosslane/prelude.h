// What every Tensix kernel has without an #include. Each of TT-Metalium's headers gives the same.
#pragma once

#include <algorithm>
#include <array>
#include <crosslane/tt/dataflow_calls.h>
#include <crosslane/tt/vocabulary.h>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

// The API's functions take the line of the user's call.
#define __CROSSLANE_BEGIN                                                                          \
  _Pragma("clang attribute push(__attribute__((always_inline)), apply_to = function)")             \
      _Pragma("clang attribute(__attribute__((nodebug)), apply_to = hasType(functionType))")
#define __CROSSLANE_END _Pragma("clang attribute pop")

#define FORCE_INLINE inline __attribute__((always_inline))
#define ALWI FORCE_INLINE
#define tt_l1_ptr
#define tt_reg_ptr
#define NAMESPACE chlkc
#define MAIN kernel_main()

#ifdef TRISC_UNPACK
#define UNPACK(...) __VA_ARGS__
#else
#define UNPACK(...)
#endif
#ifdef TRISC_MATH
#define MATH(...) __VA_ARGS__
#else
#define MATH(...)
#endif
#ifdef TRISC_PACK
#define PACK(...) __VA_ARGS__
#else
#define PACK(...)
#endif

#define ASSERT(condition, ...)                                                                     \
  ((condition) ? void() : __calls::crosslane_tt_assert_fail(#condition))

// Marks for the vendor's watcher and profiler, which a build without those leaves out too.
#define WAYPOINT(name)
#define DeviceZoneScopedN(name)
#define DeviceZoneScopedSumN1(name)
#define DeviceZoneScopedSumN2(name)

namespace __calls = crosslane::tensix;
using uint = unsigned;
using tt::DataFormat;

namespace ckernel {}
using namespace ckernel;

extern "C" int printf(const char *__format, ...);

__CROSSLANE_BEGIN

#include "arguments.h"
#include "circular_buffers.h"
#include "printing.h"

#ifndef COMPILE_FOR_TRISC
#include "addresses.h"
#include "tensor_accessor.h"
#include "transfers.h"

#include "semaphores.h"
#include "stateful_transfers.h"
#endif

__CROSSLANE_END

#ifdef COMPILE_FOR_TRISC
// Some hosts define the first as a macro, with a meaning of their own.
#ifndef DST_ACCUM_MODE
constexpr bool DST_ACCUM_MODE = __CROSSLANE_FLOAT32_DST;
#endif
constexpr bool APPROX = __CROSSLANE_APPROXIMATES;
constexpr int MATH_FIDELITY = __CROSSLANE_FIDELITY;

#include "compute/all.h"
#endif
