// CUDA's driver API. Many programs include it and use only the runtime; its calls are not there
// yet.
#pragma once

#define CUDA_VERSION 12080
#define CUDAAPI

#include "crosslane/host/unsupported.h"

#include <stdint.h>
#include <stdlib.h>

typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef enum cudaError_enum { CUDA_SUCCESS } CUresult;

__CROSSLANE_MISSING("the CUDA driver API", cuInit, cuDriverGetVersion, cuGetErrorName,
                    cuGetErrorString, cuGetProcAddress, cuDeviceGet, cuDeviceGetCount,
                    cuDeviceGetName, cuDeviceGetAttribute, cuDeviceTotalMem,
                    cuDevicePrimaryCtxRetain, cuCtxCreate, cuCtxDestroy, cuCtxGetCurrent,
                    cuCtxSetCurrent, cuCtxSynchronize, cuModuleLoad, cuModuleLoadData,
                    cuModuleLoadDataEx, cuModuleGetFunction, cuModuleGetGlobal, cuModuleUnload,
                    cuLaunchKernel, cuMemAlloc, cuMemFree, cuMemGetInfo, cuMemcpyHtoD, cuMemcpyDtoH,
                    cuMemCreate, cuMemAddressReserve, cuMemMap, cuStreamCreate, cuStreamSynchronize,
                    cuEventCreate, cuPointerGetAttribute)
