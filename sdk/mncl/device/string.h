// The part of <string.h> that a kernel has.
#pragma once

#include <stddef.h>

#define memcpy __builtin_memcpy
#define memmove __builtin_memmove
#define memset __builtin_memset
