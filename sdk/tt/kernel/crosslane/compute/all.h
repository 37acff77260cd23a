// The compute API, but for reduce.h. The argument forms of all its generations are accepted.
#pragma once

#include "broadcast.h"
#include "copy.h"
#include "elementwise.h"
#include "layout.h"
#include "matmul.h"
#include "pack.h"
#include "registers.h"
#include "sfpu.h"
#include "unsupported.h"

#ifdef TRISC_MATH
#include "sfpi/library.h"
#endif
