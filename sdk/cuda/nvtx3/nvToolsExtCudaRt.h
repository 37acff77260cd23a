// Programs include this by name; nvToolsExt.h has its contents.
#pragma once

#include "nvToolsExt.h"
