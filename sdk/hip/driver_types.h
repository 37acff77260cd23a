// Programs include this by name; hip_runtime_api.h has its contents.
#pragma once

#include "hip_runtime_api.h"
