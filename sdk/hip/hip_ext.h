// AMD's launch that records events around the kernel.
#pragma once

#include "hip_runtime.h"

#ifdef __cplusplus
template <class... Parameters, class... Arguments>
inline void hipExtLaunchKernelGGL(void (*kernel)(Parameters...), dim3 grid, dim3 block,
                                  uint32_t sharedBytes, hipStream_t stream, hipEvent_t start,
                                  hipEvent_t stop, uint32_t flags, Arguments... arguments) {
  [&](Parameters... converted) {
    void *args[] = {(void *)__builtin_addressof(converted)..., 0};
    hipExtLaunchKernel((const void *)kernel, grid, block, args, sharedBytes, stream, start, stop,
                       flags);
  }(arguments...);
}
#endif
