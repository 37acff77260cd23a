// Programs include this by name. cufft.h has cufftXtMakePlanMany and cufftXtExec; the calls for
// callbacks and for several GPUs are missing.
#pragma once

#include "cufft.h"
