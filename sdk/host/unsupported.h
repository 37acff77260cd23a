// How to declare what Crosslane lacks, so that using it is a compile error that names the feature.
#pragma once

#include <host_defines.h>

#if defined(__clang__) || __GNUC__ >= 12
#define __CROSSLANE_LACKS(feature)                                                                 \
  __attribute__((unavailable("Crosslane does not support " feature " yet")))
#else
#define __CROSSLANE_LACKS(feature) __attribute__((deprecated("Crosslane lacks " feature)))
#endif

// Calls and constants are declared as variables, which fail whatever the arguments are.
#define __CROSSLANE_MISSING(feature, ...) extern int __CROSSLANE_LACKS(feature) __VA_ARGS__;
#define __CROSSLANE_MISSING_TYPES(feature, ...) typedef int __CROSSLANE_LACKS(feature) __VA_ARGS__;
