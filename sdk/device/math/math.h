// The CUDA and HIP math API. docs/math.md lists the functions and their accuracy.
#pragma once

// These precede <cmath>: standard_overloads.h says why.
#include "c_functions.h"
#include "standard_overloads.h"

#include "complex_support.h"
#include "host_functions.h"
#include "intrinsics.h"
#include "min_max.h"
#include "names.h"
