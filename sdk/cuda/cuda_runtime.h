// CUDA's runtime API and, when kernels are compiled, everything that they may use.
#pragma once
#define __CUDA_RUNTIME_H__

#include "crosslane/host/kernel_language.h"

#include "cuda_runtime_api.h"
#include "vector_functions.h"
