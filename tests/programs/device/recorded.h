// Compares intrinsics, bit for bit, with a GPU. A RECORDED line holds the digest of what its
// expressions gave for these seeded operands on an NVIDIA H200, built by nvcc 13.0. To record a
// line, build the program with nvcc and run it on a GPU: a failure prints the digest.
#pragma once

#include "../expect.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <random>
#include <vector>

constexpr int samples = 8192;
constexpr int mostResults = 256;

struct Operands {
  uint32_t words[3];
  uint64_t longs[2];
  float single;
  double twice;
  uint32_t halfPairs[3];
  uint32_t bfloatPairs[3];
};

// Draws values that are often at an edge: a limit, a tie, a subnormal, not a number.
class EdgySource {
public:
  uint64_t bits() {
    const uint64_t any = random();
    const uint64_t first = 1ull << below(64);
    const uint64_t second = 1ull << below(64);
    const uint64_t choices[] = {any,       any >> below(64),  any * first,    first,
                                first - 1, first + second,    first - second, edgeBytes(),
                                0 - first, first + second + 1};
    return choices[below(std::size(choices))];
  }

  uint64_t real(int exponentBits, int fractionBits) {
    const int top = (1 << exponentBits) - 1;
    const int reach = std::min(top / 2 + 2, reaches[below(std::size(reaches))]);
    const int nearOne = std::clamp(top / 2 - reach + below(2 * reach + 1), 0, top);
    const int edges[] = {0, 1, top - 1, top};
    const uint64_t exponent = below(6) == 0 ? edges[below(4)] : nearOne;
    const uint64_t fraction = bits() >> (64 - fractionBits);
    return (uint64_t(below(2)) << exponentBits | exponent) << fractionBits | fraction;
  }

  uint32_t word() {
    const uint64_t both = bits();
    return both >> 32 * below(2);
  }

  uint32_t pair(int exponentBits) {
    const uint32_t low = real(exponentBits, 15 - exponentBits);
    return low | real(exponentBits, 15 - exponentBits) << 16;
  }

private:
  static constexpr int reaches[] = {3, 26, 66, 160};

  int below(int limit) { return random() % limit; }

  uint64_t edgeBytes() {
    const uint64_t edges[] = {0, 1, 0x7f, 0x80, 0x81, 0xff};
    uint64_t result = 0;
    for (int byte = 0; byte < 8; ++byte)
      result = result << 8 | edges[below(std::size(edges))];
    return result;
  }

  std::mt19937_64 random{1};
};

template <typename To, typename From> __host__ __device__ To bitCast(From from) {
  To to{};
  memcpy(static_cast<void *>(&to), &from, sizeof from < sizeof to ? sizeof from : sizeof to);
  return to;
}

inline std::vector<Operands> drawOperands() {
  EdgySource source;
  std::vector<Operands> all(samples);
  for (Operands &one : all)
    one = {{source.word(), source.word(), source.word()},
           {source.bits(), source.bits()},
           bitCast<float>(source.real(8, 23)),
           bitCast<double>(source.real(11, 52)),
           {source.pair(5), source.pair(5), source.pair(5)},
           {source.pair(8), source.pair(8), source.pair(8)}};
  return all;
}

struct Results {
  struct Line {
    int number;
    uint32_t recorded;
    int end;
  };
  int lineCount;
  Line lines[mostResults];
  uint64_t values[mostResults][samples];
};

// Takes the results of one sample.
class Recorder {
public:
  __host__ __device__ Recorder(Results &results, int sample) : results(results), sample(sample) {}

  template <typename... Values>
  __host__ __device__ void line(int number, uint32_t recorded, Values... values) {
    ((results.values[valueCount++][sample] = bitCast<uint64_t>(values)), ...);
    if (sample == 0) {
      results.lines[lineCount] = {number, recorded, valueCount};
      results.lineCount = lineCount + 1;
    }
    ++lineCount;
  }

private:
  Results &results;
  int sample;
  int lineCount = 0;
  int valueCount = 0;
};

#define RECORDED(...) recorder.line(__LINE__, __VA_ARGS__)

inline void expectRecorded(const Results &results, const char *where) {
  EXPECT(results.lineCount > 0);
  int row = 0;
  for (int index = 0; index < results.lineCount; ++index) {
    const Results::Line &line = results.lines[index];
    uint64_t hash = 0;
    for (; row < line.end; ++row)
      for (const uint64_t value : results.values[row])
        hash = (hash ^ hash >> 29 ^ value) * 0x9e3779b97f4a7c15 + 1;
    const uint32_t digest = hash >> 32;
    if (!EXPECT(digest == line.recorded))
      std::printf("  line %d gives 0x%08x on the %s\n", line.number, digest, where);
  }
}

template <typename Cases> __global__ void evaluate(const Operands *operands, Results *results) {
  const int sample = blockIdx.x * blockDim.x + threadIdx.x;
  Recorder recorder(*results, sample);
  Cases::run(operands[sample], recorder);
}

template <typename Cases> void checkOnDevice() {
  const std::vector<Operands> drawn = drawOperands();
  Operands *operands;
  Results *results;
  cudaMallocManaged(&operands, samples * sizeof(Operands));
  cudaMallocManaged(&results, sizeof(Results));
  std::copy(drawn.begin(), drawn.end(), operands);
  results->lineCount = 0;
  evaluate<Cases><<<samples / 64, 64>>>(operands, results);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  expectRecorded(*results, "device");
  cudaFree(operands);
  cudaFree(results);
}

template <typename Cases> void checkOnHost() {
  static Results results;
  const std::vector<Operands> operands = drawOperands();
  for (int sample = 0; sample < samples; ++sample) {
    Recorder recorder(results, sample);
    Cases::run(operands[sample], recorder);
  }
  expectRecorded(results, "host");
}
