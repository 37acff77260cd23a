// OpenCL's constants, and MNCL's own.
#pragma once

#include "cl.h"
