/* hipFloatComplex, hipDoubleComplex and their arithmetic. */
#pragma once

#include "hip_vector_types.h"

#include <crosslane/device/math/complex_functions.h>

__CROSSLANE_COMPLEX_FUNCTIONS(hip)

__CROSSLANE_COMPLEX float hipCsqabsf(hipFloatComplex __z) { return __z.x * __z.x + __z.y * __z.y; }
__CROSSLANE_COMPLEX double hipCsqabs(hipDoubleComplex __z) { return __z.x * __z.x + __z.y * __z.y; }
