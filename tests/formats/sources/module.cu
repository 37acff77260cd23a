extern "C" __global__ void answer() { printf("%d", 42); }
