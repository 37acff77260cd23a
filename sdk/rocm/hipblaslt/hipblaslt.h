// hipBLASLt, which is cuBLASLt under AMD's names.
#pragma once

#include <crosslane/hipblaslt_names.h>
#include <hipblas/hipblas.h>
