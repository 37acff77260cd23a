#pragma once

extern __device__ int sharedTotal;
extern __managed__ int sharedFlag;

template <typename T> __device__ T triple(T x);

template <int amount> __global__ void addToTotal() { sharedTotal += amount; }

/// Runs the other unit's own `bump` on its own `count`, and returns that.
int bumpOther();
