// Programs include this by name; cuda.h has its contents.
#pragma once

#include "cuda.h"
