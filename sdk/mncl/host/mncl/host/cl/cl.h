// MNCL's host API: a part of OpenCL's, with one extension. docs/mncore.md describes it.
#pragma once

#ifdef __OPENCL_CL_H
#error "a source cannot use both OpenCL and MNCL, whose calls have the same names"
#endif

#include "names.h"
#include "unsupported.h"

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
// MNCL's programs are written with calls that later versions of OpenCL dropped.
#ifndef CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif

#include <CL/cl.h>
#include <stdint.h>

#define CL_DEVICE_TYPE_EMU_MNCORE2 (1 << 6)

#ifndef __cplusplus
#define clCreateBufferWithAttributes mnclCreateBufferWithAttributes
#endif

/// A buffer that lies whole in one group's DRAM, from a byte address. C++ programs declare it
/// again, with their own linkage.
cl_mem clCreateBufferWithAttributes(cl_context context, cl_mem_flags flags, int dram_id,
                                    int64_t addr, size_t size, void *host_ptr, cl_int *errcode_ret);
