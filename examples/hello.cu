// A first CUDA program: eight threads say hello, and then add two arrays.
//
//   crosslane run examples/hello.cu

#include <cstdio>

// A kernel runs once in every thread of a grid, and a grid is made of blocks of threads.
__global__ void greet() { printf("Hello from thread %d of block %d\n", threadIdx.x, blockIdx.x); }

// Each thread works out which element is its own.
__global__ void add(const int *a, const int *b, int *sum, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) // The last block may reach past the end.
    sum[i] = a[i] + b[i];
}

// A launch returns at once. This waits for it, and says whether it worked.
bool finish() {
  cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess)
    error = cudaDeviceSynchronize();
  if (error != cudaSuccess)
    fprintf(stderr, "%s\n", cudaGetErrorString(error));
  return error == cudaSuccess;
}

int main() {
  greet<<<2, 4>>>(); // Two blocks of four threads. Blocks may run in any order.
  if (!finish())
    return 1;

  // Managed memory can be used by the host and by kernels alike.
  const int count = 1000;
  int *a, *b, *sum;
  cudaMallocManaged(&a, count * sizeof(int));
  cudaMallocManaged(&b, count * sizeof(int));
  cudaMallocManaged(&sum, count * sizeof(int));
  for (int i = 0; i < count; ++i) {
    a[i] = i;
    b[i] = i * i;
  }

  const int threads = 256;
  add<<<(count + threads - 1) / threads, threads>>>(a, b, sum, count);
  if (!finish())
    return 1;
  const int last = count - 1;
  printf("%d threads added two arrays; the last found %d + %d = %d\n", count, a[last], b[last],
         sum[last]);

  cudaFree(a);
  cudaFree(b);
  cudaFree(sum);
}
