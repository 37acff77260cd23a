// Programs include this by name; reduce.h has its contents.
#pragma once

#include "reduce.h"
