// HIP's runtime API and, when kernels are compiled, everything that they may use.
#pragma once
#define HIP_INCLUDE_HIP_HIP_RUNTIME_H

#include <crosslane/host/kernel_language.h>

#include "hip_runtime_api.h"
#include "hip_vector_types.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

// AMD's header brings these in, and programs count on it.
#ifdef __cplusplus
#include <algorithm>
#include <cmath>
#include <thread>
#endif

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
// `<<<...>>>` goes through CUDA's API, and a source may use the rest of it too.
#include <crosslane/device/launches.h>
#include <crosslane/device/textures.h>
#endif

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_DYNAMIC_SHARED_ATTRIBUTE

// A macro, so that the arguments choose among overloads and templates. It has two steps so that
// another macro may supply several of its arguments.
#define hipLaunchKernelGGL(kernel, ...) __CROSSLANE_LAUNCH((kernel), __VA_ARGS__)
#define __CROSSLANE_LAUNCH(kernel, grid, block, sharedBytes, stream, ...)                          \
  do {                                                                                             \
    kernel<<<(grid), (block), (sharedBytes), (stream)>>>(__VA_ARGS__);                             \
  } while (0)
