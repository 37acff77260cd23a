// CUDA's runtime API, for C and C++.
#pragma once
#define __CUDA_RUNTIME_API_H__

#define CUDART_VERSION 12080
#define __CUDART_API_VERSION CUDART_VERSION

#include "driver_types.h"
