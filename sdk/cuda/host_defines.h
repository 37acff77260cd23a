/* The qualifiers of CUDA and HIP. For a host compiler, those of device code mean nothing. */
#pragma once

#if defined(__CUDACC__) || defined(__HIPCC__)
#define __CROSSLANE_KERNEL_LANGUAGE__ 1
#define __CROSSLANE_QUALIFIER(...) __attribute__((__VA_ARGS__))
#else
#define __CROSSLANE_QUALIFIER(...)
#endif

/* Host programs that share code with kernels often define these away themselves. */
#ifndef __host__
#define __host__ __CROSSLANE_QUALIFIER(host)
#endif
#ifndef __device__
#define __device__ __CROSSLANE_QUALIFIER(device)
#endif
#ifndef __global__
#define __global__ __CROSSLANE_QUALIFIER(global)
#endif
#ifndef __shared__
#define __shared__ __CROSSLANE_QUALIFIER(shared)
#endif
#ifndef __constant__
#define __constant__ __CROSSLANE_QUALIFIER(constant)
#endif
#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#define __managed__ __CROSSLANE_QUALIFIER(device, annotate("managed"))
#define __grid_constant__ __CROSSLANE_QUALIFIER(grid_constant)
#define __launch_bounds__(...) __CROSSLANE_QUALIFIER(launch_bounds(__VA_ARGS__))
#define __builtin_align__(bytes) __align__(bytes)
#define __inline_hint__ __inline__
#define __nv_pure__ __attribute__((pure))

/* A tuning hint for NVIDIA's register allocator, which cannot change a result. */
#define __maxnreg__(registers)

/* __noinline__ is Clang's keyword. A macro would break libstdc++, which names the attribute so. */

/* Marks that vendors' declarations carry, and that copies of those declarations repeat. */
#define __device_builtin__
#define __cudart_builtin__
#define CUDARTAPI
