// The runtime API as kernels see it. Their requests are carried out one after another, in the order
// they were made, which satisfies every stream and event.
#pragma once

#include "libc.h"
#include <crosslane/host/cuda_api.h>
#include <crosslane/host/launch_queue.h>

#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

namespace __crosslane {

// It is the whole module's, where a GPU has one for each thread.
__CROSSLANE_DEVICE cudaError_t __exchange_error(cudaError_t __next, bool __only_reads = false) {
  static int __last;
  return cudaError_t(__only_reads ? __atomic_load_n(&__last, __ATOMIC_RELAXED)
                                  : __atomic_exchange_n(&__last, __next, __ATOMIC_RELAXED));
}

__CROSSLANE_DEVICE cudaError_t __fail(cudaError_t __error) {
  __exchange_error(__error);
  return __error;
}

// Gives the place of its parameters.
__CROSSLANE_DEVICE void *__new_request(size_t __parameter_bytes) {
  static __launch_queue __queue __asm__(__CROSSLANE_LAUNCH_QUEUE);
  const size_t __bytes = (__parameter_bytes + 2 * sizeof(__request) - 1) & -sizeof(__request);
  const size_t __start = __atomic_fetch_add(&__queue.__used, __bytes, __ATOMIC_RELAXED);
  if (__start + __bytes > __queue.__capacity) {
    __fail(cudaErrorLaunchPendingCountExceeded);
    return nullptr;
  }
  __request *__made = reinterpret_cast<__request *>(__queue.__requests + __start);
  __made->__bytes = __bytes;
  __made->__kind = __request::__nothing;
  return __made + 1;
}

__CROSSLANE_DEVICE __request &__complete(void *__parameters, int __kind, cudaStream_t __stream) {
  __request &__own = static_cast<__request *>(__parameters)[-1];
  __own.__kind = __kind;
  __own.__is_tail = __stream == cudaStreamTailLaunch;
  return __own;
}

__CROSSLANE_DEVICE cudaError_t __ask(int __kind, __transfer __what, cudaStream_t __stream) {
  void *__parameters = __new_request(sizeof __what);
  if (!__parameters)
    return cudaErrorLaunchPendingCountExceeded;
  *static_cast<__transfer *>(__parameters) = __what;
  __complete(__parameters, __kind, __stream);
  return cudaSuccess;
}

} // namespace __crosslane

// Clang makes `<<<...>>>` into calls of these two.

extern "C" __CROSSLANE_DEVICE void *cudaGetParameterBuffer(size_t, size_t __bytes) {
  return __crosslane::__new_request(__bytes);
}

extern "C" __CROSSLANE_DEVICE cudaError_t cudaLaunchDevice(void *__kernel, void *__parameters,
                                                           dim3 __grid, dim3 __block,
                                                           unsigned __shared_bytes = 0,
                                                           cudaStream_t __stream = 0) {
  if (!__grid.x || !__grid.y || !__grid.z ||
      (unsigned long long)__block.x * __block.y * __block.z - 1 >= 1024)
    return __crosslane::__fail(cudaErrorInvalidConfiguration);
  __crosslane::__request &__own =
      __crosslane::__complete(__parameters, __crosslane::__request::__launch, __stream);
  __own.__kernel = (unsigned long long)__kernel;
  __own.__grid = __grid;
  __own.__block = __block;
  __own.__shared_bytes = __shared_bytes;
  return cudaSuccess;
}

#define __CROSSLANE_CALL(name, parameters, ...)                                                    \
  static __CROSSLANE_DEVICE cudaError_t cuda##name parameters { return __VA_ARGS__; }

__CROSSLANE_CALL(GetLastError, (), __crosslane::__exchange_error(cudaSuccess))
__CROSSLANE_CALL(PeekAtLastError, (), __crosslane::__exchange_error(cudaSuccess, true))
__CROSSLANE_CALL(StreamCreateWithFlags, (cudaStream_t * __stream, unsigned),
                 *__stream = (cudaStream_t)16, cudaSuccess)
__CROSSLANE_CALL(StreamDestroy, (cudaStream_t), cudaSuccess)
__CROSSLANE_CALL(StreamWaitEvent, (cudaStream_t, cudaEvent_t, unsigned = 0), cudaSuccess)
__CROSSLANE_CALL(EventCreateWithFlags, (cudaEvent_t * __event, unsigned),
                 *__event = (cudaEvent_t)16, cudaSuccess)
__CROSSLANE_CALL(EventRecord, (cudaEvent_t, cudaStream_t = 0), cudaSuccess)
__CROSSLANE_CALL(EventDestroy, (cudaEvent_t), cudaSuccess)
__CROSSLANE_CALL(Malloc, (void **__pointer, size_t __bytes),
                 (*__pointer = malloc(__bytes)) ? cudaSuccess
                                                : __crosslane::__fail(cudaErrorMemoryAllocation))
__CROSSLANE_CALL(Free, (void *__pointer), free(__pointer), cudaSuccess)
__CROSSLANE_CALL(MemcpyAsync,
                 (void *__to, const void *__from, size_t __bytes, cudaMemcpyKind,
                  cudaStream_t __stream = 0),
                 __crosslane::__ask(__crosslane::__request::__copy, {__to, __from, __bytes, 0},
                                    __stream))
__CROSSLANE_CALL(MemsetAsync, (void *__to, int __value, size_t __bytes, cudaStream_t __stream = 0),
                 __crosslane::__ask(__crosslane::__request::__fill, {__to, 0, __bytes, __value},
                                    __stream))
#undef __CROSSLANE_CALL

template <class __T>
static __CROSSLANE_DEVICE cudaError_t cudaMalloc(__T **__pointer, size_t __bytes) {
  return cudaMalloc((void **)__pointer, __bytes);
}

static __CROSSLANE_DEVICE const char *cudaGetErrorString(cudaError_t __error) {
#define __ERROR(value, cudaName, hipName, text) __CUDA_ERROR(value, cudaName, text)
#define __CUDA_ERROR(value, name, text)                                                            \
  if (value < 100 && __error == value)                                                             \
    return text;
#define __HIP_ERROR(value, name, text)
#include <crosslane/host/errors.def>
  return "unknown error";
}
