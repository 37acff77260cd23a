// HIP's runtime API, for C and C++.
#pragma once
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H

#include "hip_common.h"
#include "hip_version.h"

#include <crosslane/host/hip_attributes.h>
#include <crosslane/host/texels.h>
#include <crosslane/host/unsupported.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <vector_types.h>

typedef enum hipError_t {
#define __ERROR(value, cudaName, hipName, text) hip##hipName = value,
#define __CUDA_ERROR(value, name, text)
#define __HIP_ERROR(value, name, text) hip##name = value,
#include <crosslane/host/errors.def>
} hipError_t;

typedef int hipDevice_t;
typedef void *hipDeviceptr_t;
typedef struct CUmod_st *hipModule_t;
typedef struct cudaArray hipArray;

typedef enum hipJitOption {
  hipJitOptionMaxRegisters,
  hipJitOptionThreadsPerBlock,
  hipJitOptionWallTime,
  hipJitOptionInfoLogBuffer,
  hipJitOptionInfoLogBufferSizeBytes,
  hipJitOptionErrorLogBuffer,
  hipJitOptionErrorLogBufferSizeBytes,
  hipJitOptionOptimizationLevel
} hipJitOption;

typedef enum hipFunction_attribute {
  HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK,
  HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_NUM_REGS,
  HIP_FUNC_ATTRIBUTE_PTX_VERSION,
  HIP_FUNC_ATTRIBUTE_BINARY_VERSION,
  HIP_FUNC_ATTRIBUTE_CACHE_MODE_CA,
  HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
  HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT
} hipFunction_attribute;

#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)

typedef struct {
  unsigned hasGlobalInt32Atomics : 1, hasGlobalFloatAtomicExch : 1, hasSharedInt32Atomics : 1;
  unsigned hasSharedFloatAtomicExch : 1, hasFloatAtomicAdd : 1, hasGlobalInt64Atomics : 1;
  unsigned hasSharedInt64Atomics : 1, hasDoubles : 1, hasWarpVote : 1, hasWarpBallot : 1;
  unsigned hasWarpShuffle : 1, hasFunnelShift : 1, hasThreadFenceSystem : 1, hasSyncThreadsExt : 1;
  unsigned hasSurfaceFuncs : 1, has3dGrid : 1, hasDynamicParallelism : 1;
} hipDeviceArch_t;

// For programs that declare the handles ahead by their tags.
#define ihipStream_t CUstream_st
#define ihipEvent_t CUevent_st

// A flag, but programs pass it as the null stream too.
#define hipStreamDefault 0
#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)

#define hipHostMallocDefault 0x0
#define hipHostMallocPortable 0x1
#define hipHostMallocMapped 0x2
#define hipHostMallocWriteCombined 0x4
#define hipHostMallocNumaUser 0x20000000
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000
#define hipDeviceMallocDefault 0x0
#define hipDeviceMallocFinegrained 0x1
#define hipMallocSignalMemory 0x2
#define hipDeviceMallocUncached 0x3
#define hipDeviceMallocContiguous 0x4
#define hipExtHostRegisterCoarseGrained 0x8
#define hipEventDisableSystemFence 0x20000000
#define hipEventReleaseToDevice 0x40000000
#define hipEventReleaseToSystem 0x80000000
#define hipExtAnyOrderLaunch 0x1

#define HIP_SYMBOL(symbol) symbol

#define __API(name) hip##name
#define __PICK(forCuda, forHip) forHip
#define __HIP_ONLY(...) __VA_ARGS__
#define __OWN_CALLS "hip_calls.def"
#include <crosslane/host/api.inc>

#ifdef __cplusplus
extern "C++" template <class T>
inline hipError_t hipHostMalloc(T **ptr, size_t size, unsigned flags = 0) {
  return ::hipHostMalloc((void **)ptr, size, flags);
}
#endif

__CROSSLANE_MISSING("HIP's contexts", hipCtxCreate)
__CROSSLANE_MISSING("virtual memory management", hipMemCreate, hipMemAddressReserve, hipMemMap,
                    hipMemGetAllocationGranularity)
