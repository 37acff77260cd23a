// TT-Metalium's host API. Every header of <tt-metalium/...> leads here.
#pragma once

#if __cplusplus < 202002L
#error TT-Metalium needs C++20: build with -std=c++20
#endif

#include <crosslane/tt/host/accessor.h>
#include <crosslane/tt/host/bfloat16.h>
#include <crosslane/tt/host/direct.h>
#include <crosslane/tt/host/log.h>
#include <crosslane/tt/host/mesh_queue.h>
#include <crosslane/tt/host/tiles.h>
#include <crosslane/tt/host/work_split.h>

// tt-metal's headers bring these in, and programs count on it.
#include <algorithm>
#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <unistd.h>
