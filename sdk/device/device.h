// Everything that a CUDA or HIP kernel may use without an #include. Include it before any header of
// the C++ library, so that the library's inline code sees the device's overloads.
#pragma once

#include "libc.h"

#include "coordinates.h"
#include "synchronization.h"
#include <crosslane/device/math/math.h>
#include <vector_functions.h>
