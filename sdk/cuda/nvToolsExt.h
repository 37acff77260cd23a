// Programs include this by name; nvtx3/nvToolsExt.h has its contents.
#pragma once

#include "nvtx3/nvToolsExt.h"
