// The types of CUDA's runtime API.
#pragma once
#define __DRIVER_TYPES_H__ // NVIDIA's samples test this before they define checkCudaErrors.

#include "crosslane/host/cuda_api.h"
