// Programs include this by name; cublas_v2.h has its contents.
#pragma once

#include "cublas_v2.h"
