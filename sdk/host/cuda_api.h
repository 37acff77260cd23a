// CUDA's runtime API, without the macros by which programs tell that they are built for CUDA.
#pragma once

#include "cuda_attributes.h"
#include "unsupported.h"

#include <limits.h>
#include <stddef.h>
#include <stdlib.h>
#include <vector_types.h>

typedef enum cudaError {
#define __ERROR(value, cudaName, hipName, text) cuda##cudaName = value,
#define __CUDA_ERROR(value, name, text) cuda##name = value,
#define __HIP_ERROR(value, name, text)
#include "errors.def"
} cudaError_t;

#define __API(name) cuda##name
#define __PICK(forCuda, forHip) forCuda
#define __HIP_ONLY(...)
#define __OWN_CALLS "cuda_calls.def"
#include "api.inc"

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define CUDART_CB
