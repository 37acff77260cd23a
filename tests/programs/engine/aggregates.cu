// Structures and vector types are copied whole between every kind of memory.
#include "engine.h"

#include <cstring>

constexpr unsigned count = 90;

struct Record {
  char tag;
  short codes[3];
  double weight;
  float3 position;
};

__host__ __device__ Record makeRecord(unsigned i) {
  return {char(i), {short(i * 3), short(-i), 7}, i * 0.25, {float(i), i + 0.5f, -1.0f}};
}

__host__ __device__ double digest(Record record) {
  record.weight += record.codes[record.tag % 3]; // Changes the copy alone.
  return record.weight * 1000 + record.position.x + 3 * record.position.y + record.position.z;
}

__global__ void reverseRecords(const Record *in, Record *out, Record fallback) {
  __shared__ Record staged[count];
  staged[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  Record record = staged[count - 1 - threadIdx.x];
  if (threadIdx.x % 4 == 0)
    record = fallback;
  if (digest(record) >= 0 || threadIdx.x % 2 == 1)
    out[threadIdx.x] = record;
}

void checkRecords() {
  const Array<Record> in(count, makeRecord);
  const Array<Record> out(count);
  reverseRecords<<<1, count>>>(in, out, makeRecord(120));
  finish();
  const Array<double> digests(count, [&](unsigned i) { return digest(out[i]); });
  expectEach(digests, [](unsigned i) {
    const double want = digest(makeRecord(i % 4 == 0 ? 120 : count - 1 - i));
    return want >= 0 || i % 2 == 1 ? want : 0;
  });
}

// The elements that the guard skips must keep their values.
template <typename Vector, typename Scalar>
__global__ void rotateComponents(const Scalar *in, Scalar *out) {
  if (threadIdx.x % 5 == 2)
    return;
  Vector vector = reinterpret_cast<const Vector *>(in)[threadIdx.x];
  const Scalar x = vector.x;
  vector.x = vector.y;
  vector.y = x;
  reinterpret_cast<Vector *>(out)[threadIdx.x] = vector;
}

template <typename Vector> void checkVectors() {
  using Scalar = decltype(Vector::x);
  constexpr unsigned length = sizeof(Vector) / sizeof(Scalar);
  const Array<Scalar> in(count * length, [](unsigned i) { return Scalar(i % 251); });
  const Array<Scalar> out(count * length, [](unsigned) { return Scalar(255); });
  rotateComponents<Vector, Scalar><<<1, count>>>(in, out);
  expectEach(out, [&](unsigned i) {
    const unsigned source = i % length == 0 ? i + 1 : i % length == 1 ? i - 1 : i;
    return i / length % 5 == 2 ? Scalar(255) : in[source];
  });
}

__host__ __device__ unsigned privateArrayOfStructures(unsigned i) {
  Record records[4] = {};
  for (unsigned k = 0; k < 3; ++k)
    records[scramble(i + k) % 4] = makeRecord((i + k) % 100);
  const Record moved = records[i % 4];
  records[1] = moved;
  return unsigned(int(digest(records[1]) + digest(records[i / 4 % 4])));
}

__host__ __device__ unsigned privateBytesSeenAsWords(unsigned i) {
  unsigned words[4] = {i, ~i, i * 77, 0x01020304};
  auto *bytes = reinterpret_cast<unsigned char *>(words);
  bytes[i % 16] = 0xee;
  memset(bytes + i % 5, 0x11, i % 7);
  unsigned long long straddling;
  memcpy(&straddling, bytes + i % 9, sizeof straddling);
  return unsigned(straddling % 1000003) + words[i % 4];
}

// The two pointers trade places on some trips, and each is read, written and copied through.
__host__ __device__ unsigned pointersChooseAmongStructures(unsigned i) {
  Record first = makeRecord(i % 100), second = makeRecord(i % 7), third = makeRecord(i % 31);
  Record *to = &first, *from = i % 3 == 0 ? &second : &third;
  for (unsigned trip = 0; trip < i % 6; ++trip) {
    if (scramble(i + trip) % 2 == 0) {
      Record *const other = to;
      to = from;
      from = other;
    }
    if (scramble(i * trip) % 3 == 0)
      *to = *from;
    float &part = trip % 2 == 0 ? to->position.x : from->position.y;
    part += from->codes[0];
    to->weight += from->tag;
  }
  return unsigned(first.weight * 4 + second.weight * 12 + third.weight * 20) +
         unsigned(first.position.x + 3 * second.position.y + 5 * third.position.x);
}

struct Table {
  unsigned entries[40];
};

__global__ void indexAndChangeArgument(Table table, unsigned *out) {
  table.entries[threadIdx.x % 3] += threadIdx.x;
  out[threadIdx.x] = table.entries[threadIdx.x % 40] + table.entries[1];
}

void checkArgumentIsPrivate() {
  Table table;
  for (unsigned i = 0; i < 40; ++i)
    table.entries[i] = scramble(i);
  const Array<unsigned> out(count);
  indexAndChangeArgument<<<1, count>>>(table, out);
  expectEach(out, [&](unsigned t) {
    Table mine = table;
    mine.entries[t % 3] += t;
    return mine.entries[t % 40] + mine.entries[1];
  });
}

// Lanes of one warp point into private, shared and global memory.
__global__ void pointIntoAnySpace(unsigned *out) {
  __shared__ unsigned shared[count];
  const unsigned t = threadIdx.x;
  unsigned local = 1;
  shared[t] = 2;
  out[t] = 3;
  unsigned *pointer = t % 3 == 0 ? &local : t % 3 == 1 ? &shared[t] : &out[t];
  *pointer += 5;
  out[t] += local * 100 + shared[t] * 10;
}

int main() {
  checkRecords();
  checkVectors<float4>();
  checkVectors<float3>();
  checkVectors<double2>();
  checkVectors<uchar4>();
  expectAsOnHost<privateArrayOfStructures>();
  expectAsOnHost<privateBytesSeenAsWords>();
  expectAsOnHost<pointersChooseAmongStructures>();
  checkArgumentIsPrivate();
  expectOutput(pointIntoAnySpace, 1, count, [](unsigned t) {
    constexpr unsigned results[] = {623, 173, 128};
    return results[t % 3];
  });
  return verdict();
}
