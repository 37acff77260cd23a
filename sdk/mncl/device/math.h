// The part of <math.h> that a kernel has.
#pragma once

#define INFINITY __builtin_inff()
#define M_PI 3.14159265358979323846

#define ceil(...) __builtin_ceil(__VA_ARGS__)
#define ceilf(...) __builtin_ceilf(__VA_ARGS__)
#define copysign(...) __builtin_copysign(__VA_ARGS__)
#define copysignf(...) __builtin_copysignf(__VA_ARGS__)
#define fabs(...) __builtin_fabs(__VA_ARGS__)
#define fabsf(...) __builtin_fabsf(__VA_ARGS__)
#define floor(...) __builtin_floor(__VA_ARGS__)
#define floorf(...) __builtin_floorf(__VA_ARGS__)
#define fma(...) __builtin_fma(__VA_ARGS__)
#define fmaf(...) __builtin_fmaf(__VA_ARGS__)
#define fmax(...) __builtin_fmax(__VA_ARGS__)
#define fmaxf(...) __builtin_fmaxf(__VA_ARGS__)
#define fmin(...) __builtin_fmin(__VA_ARGS__)
#define fminf(...) __builtin_fminf(__VA_ARGS__)
#define sqrt(...) __builtin_sqrt(__VA_ARGS__)
#define sqrtf(...) __builtin_sqrtf(__VA_ARGS__)
#define trunc(...) __builtin_trunc(__VA_ARGS__)
#define truncf(...) __builtin_truncf(__VA_ARGS__)
