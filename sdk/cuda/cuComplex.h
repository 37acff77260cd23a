/* cuFloatComplex, cuDoubleComplex and their arithmetic. */
#pragma once
#define CU_COMPLEX_H_ /* Programs test this before they define the types themselves. */

#include "crosslane/device/math/complex_functions.h"

__CROSSLANE_COMPLEX_FUNCTIONS(cu)
