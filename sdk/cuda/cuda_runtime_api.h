// CUDA's runtime API, for C and C++.
#pragma once
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION 12080
#define __CUDART_API_VERSION CUDART_VERSION

// Thrust, CUB and libcu++ would use more of NVTX, and more narrow types, than we have.
#ifndef CCCL_DISABLE_NVTX
#define CCCL_DISABLE_NVTX
#endif
#ifndef CCCL_DISABLE_NVFP8_SUPPORT
#define CCCL_DISABLE_NVFP8_SUPPORT
#endif
// Under hipcc they take the compiler for Clang, and read its version of CUDA from this.
#if defined(__CUDACC__) && !defined(__NVCC__)
#define CUDA_VERSION 12080
#endif

#include "driver_types.h"
