/* bfloat16: the upper half of a float. */
#pragma once
#define __CUDA_BF16_H__

#include "cuda_fp16.h"

#define __CROSSLANE_H __nv_bfloat16
#define __CROSSLANE_H2 __nv_bfloat162
#define __CROSSLANE_H_RAW __nv_bfloat16_raw
#define __CROSSLANE_H2_RAW __nv_bfloat162_raw
#define __CROSSLANE_STEM bfloat16
#define __CROSSLANE_FORMAT __brain16
#define __CROSSLANE_NATIVE __bf16
#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __CROSSLANE_NO_CONVERSIONS
#endif
#ifdef __CUDA_NO_BFLOAT16_OPERATORS__
#define __CROSSLANE_NO_OPERATORS
#endif
#ifdef __CUDA_NO_BFLOAT162_OPERATORS__
#define __CROSSLANE_NO_PAIR_OPERATORS
#endif
#include "crosslane/device/float16/api.inc"

#ifdef __cplusplus
#define __CUDA_BF16_TYPES_EXIST__

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#endif
