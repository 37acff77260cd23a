// metal-cpp's API for compute. It needs C++17 and -lcrosslane-metal, and no file has to define
// MTL_PRIVATE_IMPLEMENTATION.
#pragma once

#include "Device.hpp"
