// Programs include this by name; cuda_runtime.h has its contents.
#pragma once

#include "cuda_runtime.h"
