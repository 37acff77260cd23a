// The part of metal-cpp's Foundation that compute programs use. It needs C++17 and
// -lcrosslane-metal, and no file has to define NS_PRIVATE_IMPLEMENTATION.
#pragma once

#include "Collections.hpp"
#include "DispatchData.hpp"
#include "Error.hpp"
#include "Object.hpp"
#include "SharedPtr.hpp"
#include "String.hpp"

// Programs that were written on a Mac count on getting these along the way.
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
