#include "buffers.h"

__global__ void accumulate(float *totals) {
  totals[threadIdx.x] += 1; // error: uninitialized
}

__global__ void count(int *counter) {
  atomicAdd(counter, 1); // error: uninitialized
}

__global__ void forgottenSum(const float *in, float *out, int n) {
  float sum;
  for (int i = 0; i < n; ++i)
    sum += in[i]; // error: uninitialized
  *out = sum;
}

__global__ void setOnOnePath(int *out) {
  int chosen;
  if (threadIdx.x != 5)
    chosen = 1;
  if (chosen > 0) // error: uninitialized
    out[threadIdx.x] = 1;
}

__global__ void sharedIsNotKeptBetweenBlocks(int *out) {
  __shared__ int tile[32];
  if (blockIdx.x == 0 || threadIdx.x != 31)
    tile[threadIdx.x] = 1;
  __syncthreads();
  const int mirrored = tile[31 - threadIdx.x]; // error: uninitialized
  out[blockIdx.x * 32 + threadIdx.x] = 2 * mirrored;
}

__global__ void privateArray(int *out, int last) {
  int bins[40];
  for (int i = 0; i < last; ++i)
    bins[i] = i;
  *out = bins[last]; // error: uninitialized
}

__global__ void eachTripStartsUnset(int *out) {
  for (int trip = 0; trip < 2; ++trip) {
    int value;
    if (trip == 0)
      value = 1;
    out[trip] = value; // error: uninitialized
  }
}

__global__ void asAnIndex(const int *indices, const int *in, int *out) {
  *out = in[indices[0]]; // error: uninitialized
}

__device__ int power(int base, int exponent) {
  return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

__global__ void throughCallsAndShuffles(int *out) {
  __shared__ int seed;
  const int own = threadIdx.x == 1 ? seed : 0; // error: uninitialized
  const int value = power(__shfl_sync(0xffffffff, own, 1), 2);
  if (threadIdx.x == 0)
    *out = value;
}

__global__ void printed(const int *in) {
  printf("%d\n", *in); // error: uninitialized
}

__global__ void readManaged(const int *managed, int *out) {
  *out = *managed + 1; // error: uninitialized
}

// None of the rest is wrong.
struct Padded {
  char tag;
  double value;
  int spare;
  unsigned low : 3, high : 13, unused : 16;
};

__global__ void copyStructures(Padded *out, Padded *again) {
  __shared__ Padded staged[32];
  Padded own;
  own.tag = 1;
  own.value = 2;
  own.low = 3;
  own.high = 4;
  staged[threadIdx.x] = own;
  __syncthreads();
  out[threadIdx.x] = staged[31 - threadIdx.x];
  Padded read = out[threadIdx.x];
  read.value += read.tag + read.low + read.high;
  again[threadIdx.x] = read;
}

__global__ void readButNotUsed(const float *unset, float *out, int n) {
  __shared__ float tile[32];
  tile[threadIdx.x] = unset[threadIdx.x] * 2;
  const float maybe = tile[threadIdx.x];
  const bool isWanted = threadIdx.x < n;
  out[threadIdx.x] = isWanted & (maybe > 0) ? maybe : 0;
  float sine, cosine;
  sincosf(threadIdx.x, &sine, &cosine);
  union {
    unsigned word;
    unsigned char bytes[4];
  } parts;
  parts.bytes[1] = 7;
  out[threadIdx.x] += sine + cosine + parts.bytes[1];
}

__global__ void exchangeSets(int *flag, const int *managed) { atomicExch(flag, *managed); }

int main() {
  Zeros<int> out(64);
  Zeros<float> reals(32);
  accumulate<<<1, 32>>>(Unset<float>(32));
  count<<<1, 32>>>(Unset<int>(1));
  forgottenSum<<<1, 1>>>(reals, reals, 4);
  setOnOnePath<<<1, 32>>>(out);
  sharedIsNotKeptBetweenBlocks<<<2, 32>>>(out);
  privateArray<<<1, 1>>>(out, 30);
  eachTripStartsUnset<<<1, 1>>>(out);
  asAnIndex<<<1, 1>>>(Unset<int>(1), out, out);
  throughCallsAndShuffles<<<1, 32>>>(out);
  Unset<int> original(1);
  Zeros<int> copy(1);
  cudaMemcpy(copy, original, sizeof(int), cudaMemcpyDeviceToDevice);
  printed<<<1, 1>>>(copy);
  int *managed = nullptr;
  cudaMallocManaged(&managed, sizeof(int));
  readManaged<<<1, 1>>>(managed, out);
  int host[32];
  cudaMemcpy(host, Unset<int>(32), sizeof host, cudaMemcpyDeviceToHost); // warning: uninitialized

  Unset<Padded> padded(32), again(32);
  copyStructures<<<1, 32>>>(padded, again);
  readButNotUsed<<<1, 32>>>(Unset<float>(32), reals, 0);
  *managed = 0;
  exchangeSets<<<1, 1>>>(Unset<int>(1), managed);
  cudaFree(managed);
  return verdict(again.at(3).value == 10);
}
