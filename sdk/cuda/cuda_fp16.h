/* IEEE half precision. */
#pragma once
#define __CUDA_FP16_H__

#define __CROSSLANE_H __half
#define __CROSSLANE_H2 __half2
#define __CROSSLANE_H_RAW __half_raw
#define __CROSSLANE_H2_RAW __half2_raw
#define __CROSSLANE_STEM half
#define __CROSSLANE_FORMAT __binary16
#define __CROSSLANE_NATIVE _Float16
#if defined(__CUDA_NO_HALF_CONVERSIONS__) || defined(__HIP_NO_HALF_CONVERSIONS__)
#define __CROSSLANE_NO_CONVERSIONS
#endif
#if defined(__CUDA_NO_HALF_OPERATORS__) || defined(__HIP_NO_HALF_OPERATORS__)
#define __CROSSLANE_NO_OPERATORS
#endif
#if defined(__CUDA_NO_HALF2_OPERATORS__) || defined(__HIP_NO_HALF_OPERATORS__)
#define __CROSSLANE_NO_PAIR_OPERATORS
#endif
#include "crosslane/device/float16/api.inc"

typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;

#ifdef __cplusplus
#define __CUDA_FP16_TYPES_EXIST__

#ifndef CUDA_NO_HALF
typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;
#endif

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7fff)
#endif
