// hipFFT, which is cuFFT under AMD's names.
#pragma once

#include <crosslane/hipfft_names.h>
#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#define HIPFFT_BACKWARD CUFFT_INVERSE
