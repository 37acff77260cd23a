// The prices of European call and put options.
#include "benchmark.h"

constexpr int count = 4'000'000;
constexpr float riskFreeRate = 0.02f;
constexpr float volatility = 0.3f;

struct Options {
  const float *spot, *strike, *years;
  float *call, *put;
};

// Formula 26.2.17 of Abramowitz and Stegun.
__host__ __device__ inline float normalDistribution(float x) {
  const float k = 1 / (1 + 0.2316419f * fabsf(x));
  const float series =
      k * (0.31938153f +
           k * (-0.356563782f + k * (1.781477937f + k * (-1.821255978f + k * 1.330274429f))));
  const float tail = 0.39894228f * expf(-0.5f * x * x) * series;
  return x > 0 ? 1 - tail : tail;
}

__host__ __device__ inline void priceOne(const Options &options, int i, float rate, float sigma) {
  const float spot = options.spot[i];
  const float strike = options.strike[i];
  const float years = options.years[i];
  const float spread = sigma * sqrtf(years);
  const float d1 = (logf(spot / strike) + (rate + 0.5f * sigma * sigma) * years) / spread;
  const float n1 = normalDistribution(d1);
  const float n2 = normalDistribution(d1 - spread);
  const float discounted = strike * expf(-rate * years);
  options.call[i] = spot * n1 - discounted * n2;
  options.put[i] = discounted * (1 - n2) - spot * (1 - n1);
}

#ifdef __CUDACC__

__global__ void blackScholes(Options options, int n, float rate, float sigma) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    priceOne(options, i, rate, sigma);
}

void price(Options options, int n) {
  blackScholes<<<(n + 255) / 256, 256>>>(options, n, riskFreeRate, volatility);
}

#else

void price(Options options, int n) {
#pragma omp parallel for simd firstprivate(options)
  for (int i = 0; i < n; ++i)
    priceOne(options, i, riskFreeRate, volatility);
}

#endif

double exactCall(double spot, double strike, double years) {
  const auto normal = [](double x) { return std::erfc(-x / std::sqrt(2.0)) / 2; };
  const double spread = volatility * std::sqrt(years);
  const double d1 = (std::log(spot / strike) + riskFreeRate * years) / spread + spread / 2;
  return spot * normal(d1) - strike * std::exp(-riskFreeRate * years) * normal(d1 - spread);
}

int main() {
  // In these ranges no argument of expf takes libmvec off its vector path.
  const std::vector<float> spot = randomFloats(count, 10, 50);
  const std::vector<float> strike = randomFloats(count, 10, 50);
  const std::vector<float> years = randomFloats(count, 0.25f, 10);
  const std::vector<float> zeros(count);
  const Options options{upload(spot), upload(strike), upload(years), upload(zeros), upload(zeros)};
  const double seconds = bestSeconds([&] { price(options, count); });

  const std::vector<float> call = download(options.call, count);
  const std::vector<float> put = download(options.put, count);
  bool correct = true;
  for (int i = 0; i < count; i += 37) {
    const double want = exactCall(spot[i], strike[i], years[i]);
    const double parity = strike[i] * std::exp(double{-riskFreeRate} * years[i]) - spot[i];
    correct &= isNear(call[i], want, 1e-4) && isNear(put[i], want + parity, 1e-4);
  }
  return report(seconds, correct);
}
