// The handler of every row of the call tables in sdk/host: onNAME does the work of cudaNAME and
// hipNAME. It reports failure by throwing; Exports.cpp wraps it in the boundary.
#pragma once

#include <cuda_runtime_api.h>
#include <hip/hip_runtime_api.h>

namespace crosslane::cuda {

#define __API(name) cuda##name
#define __PICK(forCuda, forHip) forCuda
#define __DEFAULT(value)
#define __CALL(name, parameters, arguments) void on##name parameters;
#include <crosslane/host/calls.def>
#include <crosslane/host/cuda_calls.def>
#include <crosslane/host/hip_calls.def>
#undef __API
#undef __PICK
#undef __DEFAULT
#undef __CALL

} // namespace crosslane::cuda
