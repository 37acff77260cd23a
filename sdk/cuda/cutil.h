/* The error checks and timers of the first CUDA SDKs' utility library. */
#pragma once

#include "cuda_runtime.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef enum CUTBoolean { CUTFalse = 0, CUTTrue = 1 } CUTBoolean;

static inline void __cut_require(cudaError_t __status, const char *__what, const char *__file,
                                 int __line) {
  if (__status == cudaSuccess)
    return;
  fprintf(stderr, "%s:%d: %s: %s\n", __file, __line, __what, cudaGetErrorString(__status));
  exit(EXIT_FAILURE);
}

/* Blocks, not expressions: programs write these with and without a semicolon. */
#define CUDA_SAFE_CALL_NO_SYNC(call)                                                               \
  {                                                                                                \
    __cut_require((call), #call, __FILE__, __LINE__);                                              \
  }
#define CUDA_SAFE_CALL(call) CUDA_SAFE_CALL_NO_SYNC(call)
#define CUDA_SAFE_THREAD_SYNC() CUDA_SAFE_CALL(cudaDeviceSynchronize())
#define CUT_CHECK_ERROR(message)                                                                   \
  {                                                                                                \
    __cut_require(cudaGetLastError(), message, __FILE__, __LINE__);                                \
  }
#define CUT_SAFE_CALL(call)                                                                        \
  {                                                                                                \
    __cut_require((call) == CUTTrue ? cudaSuccess : cudaErrorUnknown, #call, __FILE__, __LINE__);  \
  }
#define CUT_DEVICE_INIT(...) CUDA_SAFE_CALL(cudaSetDevice(0))
#define CUT_EXIT(...) exit(EXIT_SUCCESS);

/* Timers count milliseconds. Their table is weak, so that all units of a program share it. */
typedef struct __cut_timer {
  double __total, __started;
  int __is_used, __is_running, __runs;
} __cut_timer;
enum { __cut_timer_count = 256 };
__attribute__((weak)) __cut_timer __cut_timers[__cut_timer_count];

static inline double __cut_now(void) {
  struct timespec __time;
  clock_gettime(CLOCK_MONOTONIC, &__time);
  return (double)__time.tv_sec * 1e3 + (double)__time.tv_nsec / 1e6;
}

static inline __cut_timer *__cut_timer_of(unsigned __name) {
  if (__name >= __cut_timer_count || !__cut_timers[__name].__is_used) {
    fprintf(stderr, "cutil: there is no timer %u\n", __name);
    exit(EXIT_FAILURE);
  }
  return &__cut_timers[__name];
}

static inline CUTBoolean cutCreateTimer(unsigned *__name) {
  const __cut_timer __fresh = {0, 0, 1, 0, 0};
  for (*__name = 1; *__name < __cut_timer_count; ++*__name) {
    if (!__cut_timers[*__name].__is_used) {
      __cut_timers[*__name] = __fresh;
      return CUTTrue;
    }
  }
  return CUTFalse;
}

static inline CUTBoolean cutDeleteTimer(unsigned __name) {
  __cut_timer_of(__name)->__is_used = 0;
  return CUTTrue;
}

static inline float cutGetTimerValue(unsigned __name) {
  const __cut_timer *__timer = __cut_timer_of(__name);
  return (float)(__timer->__total + (__timer->__is_running ? __cut_now() - __timer->__started : 0));
}

static inline float cutGetAverageTimerValue(unsigned __name) {
  const __cut_timer *__timer = __cut_timer_of(__name);
  return __timer->__runs == 0 ? 0 : (float)(__timer->__total / __timer->__runs);
}

static inline CUTBoolean cutStartTimer(unsigned __name) {
  __cut_timer *__timer = __cut_timer_of(__name);
  __timer->__started = __cut_now();
  __timer->__is_running = 1;
  return CUTTrue;
}

static inline CUTBoolean cutStopTimer(unsigned __name) {
  __cut_timer *__timer = __cut_timer_of(__name);
  if (__timer->__is_running) {
    __timer->__total += __cut_now() - __timer->__started;
    ++__timer->__runs;
  }
  __timer->__is_running = 0;
  return CUTTrue;
}

static inline CUTBoolean cutResetTimer(unsigned __name) {
  __cut_timer *__timer = __cut_timer_of(__name);
  __timer->__total = 0;
  __timer->__runs = 0;
  __timer->__started = __cut_now();
  return CUTTrue;
}
