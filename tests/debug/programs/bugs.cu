// Has the bug that the argument names, after a correct kernel that makes the checker open a page.
#include <cstdio>

__global__ void fill(int *data, const char *name) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index == 0)
    printf("%s\n", name);
  data[index] = index + 1; // store
} // end

__global__ void split() {
  if (threadIdx.x < 32)
    __syncthreads(); // first
  else
    __syncthreads(); // second
}

__global__ void stick(volatile int *data) {
  while (threadIdx.x == 5 && *data != 99) { // spin
  }
  __syncthreads();
}

int main(int, char **argv) {
  int *data = nullptr;
  char *name = nullptr;
  int copy[64] = {};
  cudaMalloc(&data, 20 * sizeof(int));
  cudaMalloc(&name, 5);
  cudaMemcpy(name, "fill", 5, cudaMemcpyHostToDevice);
  fill<<<2, 10>>>(data, name);
  cudaDeviceSynchronize();
  const char bug = argv[1][0];
  if (bug == 'o')
    fill<<<3, 8>>>(data, name);
  if (bug == 'b')
    split<<<1, 64>>>();
  if (bug == 'd')
    stick<<<1, 8>>>(data);
  if (bug == 'h')
    copy[0] = data[1]; // host
  if (bug == 'c')
    cudaMemcpy(copy, data, sizeof copy, cudaMemcpyDeviceToHost); // copy
  if (bug == 'l')
    split<<<1, 5000>>>(); // launch
  if (bug == 's')
    *reinterpret_cast<volatile int *>(sizeof copy) = 1; // crash
  cudaDeviceSynchronize();
  puts("done");
}
