// hipRTC, which is NVRTC under AMD's names.
#pragma once

#include <crosslane/hiprtc_names.h>

#undef hiprtcCompileProgram
#define hiprtcCompileProgram nvrtcCrosslaneCompileHip
#define hiprtcGetCodeSize nvrtcGetCUBINSize
#define hiprtcGetCode nvrtcGetCUBIN
