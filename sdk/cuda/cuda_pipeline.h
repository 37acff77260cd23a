// Programs include this by name; cuda_pipeline_primitives.h has its contents.
#pragma once

#include "cuda_pipeline_primitives.h"
