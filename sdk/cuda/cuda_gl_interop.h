// cuda_runtime_api.h declares the calls, which all fail: Crosslane cannot share memory with OpenGL.
#pragma once

#include "cuda_runtime_api.h"

#include <GL/gl.h>
