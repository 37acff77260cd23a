// Programs include this by name; hip_runtime.h has its contents.
#pragma once

#include "hip_runtime.h"
