// hipSPARSE, which is cuSPARSE under AMD's names.
#pragma once

#include <crosslane/hipsparse_names.h>
#include <hip/hip_complex.h>
#include <hip/hip_runtime.h>
#include <hip/library_types.h>
