/* How the SDK declares its functions. Without debug information, they take their caller's line. */
#pragma once

#include <host_defines.h>

#ifdef __clang__
#define __CROSSLANE_INLINE __inline__ __attribute__((always_inline, nodebug))
#else
#define __CROSSLANE_INLINE __inline__
#endif

#define __CROSSLANE_DEVICE __CROSSLANE_INLINE __device__
#define __CROSSLANE_HOST_DEVICE __CROSSLANE_INLINE __host__ __device__

/* Programs define their own copy of a function that some vendor, release or GPU lacks. Ours is a
   template, so theirs wins overload resolution where it would otherwise be a redefinition. */
#define __CROSSLANE_DEVICE_DEFAULT template <int = 0> __CROSSLANE_DEVICE
#define __CROSSLANE_HOST_DEVICE_DEFAULT template <int = 0> __CROSSLANE_HOST_DEVICE
