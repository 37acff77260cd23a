// cuRAND gives NVIDIA's bits. The digests are what cuRAND 10.4 gave on an NVIDIA H200.
#include "../api/api.h"

#include <cmath>
#include <curand.h>
#include <curand_kernel.h>

void expectDigest(const unsigned *memory, size_t count, unsigned recorded) {
  unsigned digest = 0;
  for (const unsigned value : download(memory, count))
    digest = digest * 31 + value;
  if (!EXPECT(digest == recorded))
    std::printf("  0x%08x is now 0x%08x\n", recorded, digest);
}

template <typename State> __global__ void draw(unsigned *out) {
  State state;
  curand_init(1234567890123, threadIdx.x * 1001, threadIdx.x * 7, &state);
  for (int at = 0; at < 8; ++at)
    out[threadIdx.x * 8 + at] =
        at % 2 == 0 ? curand(&state) : __float_as_uint(curand_uniform(&state));
}

template <typename State> void inKernel(unsigned recorded) {
  unsigned *out = allocate<unsigned>(256);
  draw<State><<<1, 32>>>(out);
  expectDigest(out, 256, recorded);
}

void fromHost(curandRngType_t kind, unsigned recorded) {
  constexpr int count = 20000;
  curandGenerator_t generator;
  EXPECT_OK(curandCreateGenerator(&generator, kind));
  if (kind != CURAND_RNG_QUASI_SOBOL32)
    EXPECT_OK(curandSetPseudoRandomGeneratorSeed(generator, 42));
  unsigned *bits = allocate<unsigned>(2 * count);
  EXPECT_OK(curandGenerate(generator, bits, count));
  EXPECT_OK(curandGenerate(generator, bits + count, count));
  expectDigest(bits, 2 * count, recorded);

  float *normal = allocate<float>(count);
  EXPECT_OK(curandGenerateNormal(generator, normal, count, 5, 2));
  double sum = 0, squares = 0;
  for (const float value : download(normal, count))
    sum += value, squares += (value - 5) * (value - 5);
  EXPECT(std::abs(sum / count - 5) < 0.06 && std::abs(squares / count - 4) < 0.2);
  EXPECT_OK(curandDestroyGenerator(generator));
}

int main() {
  inKernel<curandState>(0x6c508012);
  inKernel<curandStatePhilox4_32_10_t>(0x2ae52dc3);
  inKernel<curandStateMRG32k3a>(0x83feaeb1);
  fromHost(CURAND_RNG_PSEUDO_DEFAULT, 0x1a1289a2);
  fromHost(CURAND_RNG_PSEUDO_PHILOX4_32_10, 0x45463a88);
  fromHost(CURAND_RNG_PSEUDO_MRG32K3A, 0x6a2bf7ef);
  fromHost(CURAND_RNG_QUASI_SOBOL32, 0xec000000);
  return verdict();
}
