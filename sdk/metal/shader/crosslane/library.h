// The standard library. Each of the metal_ headers gives all of it.
#pragma once

__CROSSLANE_BEGIN

#include "containers.h"
#include "limits.h"

// Before the functions of vectors, which call those of scalars.
#include "integers.h"
#include "relations.h"

#include "math.h"

#include "atomics.h"
#include "geometry.h"
#include "logging.h"
#include "matrices.h"
#include "packing.h"
#include "simdgroups.h"

#include "simdgroup_matrices.h"
#include "textures.h"

__CROSSLANE_END

#include "private_names.h"
