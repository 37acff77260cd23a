// A unit with neither a kernel nor a variable.
__device__ int triple(int x) { return 3 * x; }
