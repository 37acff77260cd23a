#include "buffers.h"

__constant__ int weights[4] = {1, 2, 3, 4};
__device__ int table[4], afterTable[4];

__global__ void oneByteTooFar(char *bytes) {
  bytes[threadIdx.x] = 1; // error: out-of-bounds
}

__global__ void beforeTheStart(const int *in, int *out) {
  out[threadIdx.x] = in[int(threadIdx.x) - 1]; // error: out-of-bounds
}

__global__ void acrossTheEnd(char *bytes) {
  reinterpret_cast<int *>(bytes)[7] = 0; // error: out-of-bounds
}

__global__ void intoAnotherAllocation(int *first, long distance) {
  first[distance] = 7; // error: out-of-bounds
}

__global__ void intoAnotherSharedArray(int *out) {
  __shared__ int left[32], right[32];
  right[threadIdx.x] = 5;
  __syncthreads();
  left[threadIdx.x + 1] = 9; // error: out-of-bounds
  __syncthreads();
  out[threadIdx.x] = right[threadIdx.x];
}

__global__ void dynamicSharedCountsBytes() {
  extern __shared__ float values[];
  values[threadIdx.x] = 0; // error: out-of-bounds
}

__global__ void variablesOfTheModule(int *out, int four) {
  out[0] = weights[four]; // error: out-of-bounds
  table[four] = 1;        // error: out-of-bounds
  out[1] = afterTable[0];
}

__device__ int fifth(const int *numbers) {
  return numbers[4]; // error: out-of-bounds
}

__global__ void privateArrays(int *out, int four) {
  int first[4] = {}, second[4] = {};
  first[four] = 1; // error: out-of-bounds
  out[0] = second[four - 4] + first[0];
  int constant[4] = {1, 2, 3, 4};
  out[1] = fifth(constant);
}

__device__ int descend(int *numbers, int depth) {
  int own[2] = {depth, depth};
  if (depth == 0)
    return numbers[2]; // error: out-of-bounds
  return descend(own, depth - 1) * own[depth % 2];
}

__global__ void inRecursion(int *out) { *out = descend(out, 3); }

struct Record {
  int counts[2];
  int id;
};

__global__ void memberArray(Record *record, int two) {
  record->counts[two] = 8; // error: out-of-bounds
}

__global__ void intoTheNextRow(int *out) {
  __shared__ int tile[2][16];
  tile[0][threadIdx.x] = 1; // warning: out-of-bounds
  __syncthreads();
  out[threadIdx.x] = tile[1][0];
}

__global__ void chosenPointer(int *small, int *large) {
  int *chosen = threadIdx.x % 2 == 0 ? large : small;
  chosen[threadIdx.x] = 1; // error: out-of-bounds
}

__global__ void atomicAndCopy(int *counters, Record *records) {
  atomicAdd(&counters[threadIdx.x], 1); // error: out-of-bounds
  records[threadIdx.x] = Record{};      // error: out-of-bounds
}

__global__ void nullPointer(int *nothing) {
  nothing[threadIdx.x] = 1; // error: out-of-bounds
}

// None of these is wrong.
__global__ void pointersOutsideTheirObject(int *fromOne, int *end, int *out) {
  __shared__ int tile[32];
  int *shifted = tile - 100;
  shifted[100 + threadIdx.x] = fromOne[1 + threadIdx.x] + end[-1];
  out[threadIdx.x] = tile[threadIdx.x];
}

int main() {
  Zeros<char> bytes(31);
  Zeros<int> first(32), second(32), few(8);
  Zeros<Record> record(1);
  oneByteTooFar<<<1, 32>>>(bytes);
  beforeTheStart<<<1, 32>>>(first, second);
  acrossTheEnd<<<1, 1>>>(bytes);
  intoAnotherAllocation<<<1, 1>>>(first, second.data - first.data);
  bool isUnharmed = second.at(0) == 0;
  intoAnotherSharedArray<<<1, 32>>>(first);
  isUnharmed &= first.at(0) == 5;
  dynamicSharedCountsBytes<<<1, 32, 32>>>();
  variablesOfTheModule<<<1, 1>>>(first, 4);
  isUnharmed &= first.at(1) == 0;
  privateArrays<<<1, 1>>>(first, 4);
  isUnharmed &= first.at(0) == 0;
  inRecursion<<<1, 1>>>(first);
  memberArray<<<1, 1>>>(record, 2);
  isUnharmed &= record.at(0).id == 0;
  intoTheNextRow<<<1, 32>>>(first);
  chosenPointer<<<1, 32>>>(few, first);
  atomicAndCopy<<<1, 32>>>(few, record);
  nullPointer<<<1, 32>>>(nullptr);
  pointersOutsideTheirObject<<<1, 32>>>(first.data - 1, first.data + 32, second);

  int host[64];
  cudaMemcpy(host, first, sizeof host, cudaMemcpyDeviceToHost); // error: out-of-bounds
  cudaMemset(few, 0, 33);                                       // error: out-of-bounds
  cudaMemcpyToSymbol(weights, host, 20);                        // error: out-of-bounds
  return verdict(isUnharmed);
}
