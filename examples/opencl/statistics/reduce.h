#pragma once

#include "summary.h"

/// Merges the summaries of a work-group, whose size is a power of two. Every item must call it.
/// reduce.clcpp defines it for int and float.
template <typename T> Summary<T> reduceGroup(Summary<T> own, local Summary<T> *scratch);
