extern "C" int printf(const char *, ...);

__constant__ int factor = 2;

__global__ void twice(int *value) { printf("%d", *value * factor); }

int main() {
  int *value;
  cudaMallocManaged(&value, sizeof *value);
  *value = 21;
  twice<<<1, 1>>>(value);
  return cudaDeviceSynchronize();
}
