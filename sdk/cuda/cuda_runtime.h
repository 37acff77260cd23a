// CUDA's runtime API and, when kernels are compiled, everything that they may use.
#pragma once
#define __CUDA_RUNTIME_H__

#include "crosslane/host/kernel_language.h"

#include "cuda_runtime_api.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
#include "crosslane/device/launches.h"
#include "crosslane/device/textures.h"

// Libraries ask this to work round nvcc's lambdas. Ours are ordinary ones.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#endif
