// A unit with neither a kernel nor a variable.
template <typename T> __device__ T triple(T x) { return 3 * x; }
template __device__ int triple(int);
