// Everything that a CUDA or HIP kernel may use without an #include. Include it before any header of
// the C++ library, so that the library's inline code sees the device's overloads.
#pragma once

#include "libc.h"

#include "atomics.h"
#include "conversions.h"
#include "coordinates.h"
#include "integers.h"
#include "memory.h"
#include "ordered_atomics.h"
#include "packed.h"
#include "synchronization.h"
#include "warp.h"
#include <crosslane/device/math/math.h>
#include <vector_functions.h>

#ifdef __HIPCC__
#include <hip/hip_vector_types.h>
#endif
