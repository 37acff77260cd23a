// Programs include this by name; cuda_runtime_api.h has its contents.
#pragma once

#include "cuda_runtime_api.h"
