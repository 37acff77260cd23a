// How to declare what Crosslane lacks, so that using it is a compile error that names the feature.
#pragma once

#include <host_defines.h>

#if defined(__clang__) || __GNUC__ >= 12
#define __CROSSLANE_LACKS(feature)                                                                 \
  __attribute__((unavailable("Crosslane does not support " feature " yet")))
#else
#define __CROSSLANE_LACKS(feature) __attribute__((deprecated("Crosslane lacks " feature)))
#endif

// Calls and constants are declared as variables, which fail whatever the arguments are.
#define __CROSSLANE_MISSING(feature, ...) extern int __CROSSLANE_LACKS(feature) __VA_ARGS__;
#define __CROSSLANE_MISSING_TYPES(feature, ...) typedef int __CROSSLANE_LACKS(feature) __VA_ARGS__;

#ifdef __CROSSLANE_KERNEL_LANGUAGE__
#define __CROSSLANE_MISSING_READ(feature, name)                                                    \
  template <class T = int, class... Rest>                                                          \
  __CROSSLANE_LACKS(feature)                                                                       \
  __device__ T name(unsigned long long, Rest...);
#define __CROSSLANE_MISSING_WRITE(feature, name)                                                   \
  template <class T, class... Rest>                                                                \
  __CROSSLANE_LACKS(feature)                                                                       \
  __device__ void name(T, unsigned long long, Rest...);

__CROSSLANE_MISSING_READ("textures", tex1Dfetch)
__CROSSLANE_MISSING_READ("textures", tex1D)
__CROSSLANE_MISSING_READ("textures", tex2D)
__CROSSLANE_MISSING_READ("textures", tex3D)
__CROSSLANE_MISSING_READ("textures", tex2DLod)
__CROSSLANE_MISSING_READ("textures", tex1DLayered)
__CROSSLANE_MISSING_READ("textures", tex2DLayered)
__CROSSLANE_MISSING_READ("textures", texCubemap)
__CROSSLANE_MISSING_READ("surfaces", surf1Dread)
__CROSSLANE_MISSING_READ("surfaces", surf2Dread)
__CROSSLANE_MISSING_READ("surfaces", surf3Dread)
__CROSSLANE_MISSING_WRITE("surfaces", surf1Dwrite)
__CROSSLANE_MISSING_WRITE("surfaces", surf2Dwrite)
__CROSSLANE_MISSING_WRITE("surfaces", surf3Dwrite)
#endif
