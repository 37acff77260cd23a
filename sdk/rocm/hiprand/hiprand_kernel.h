// hipRAND's device API, which is cuRAND's under AMD's names, and gives its numbers.
#pragma once

#include <crosslane/hiprand_kernel_names.h>
#include <hip/hip_runtime.h>
