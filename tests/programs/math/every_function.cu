// Each name reaches the right function, also when the lanes of a warp take its different paths.
#include "../expect.h"

#include <cmath>

// clang-format off
#define UNARY(X) \
  X(acos) X(acosh) X(asin) X(asinh) X(atan) X(atanh) X(cbrt) X(ceil) X(cos) X(cosh) X(cospi) X(erf) \
  X(erfc) X(erfcinv) X(erfcx) X(erfinv) X(exp) X(exp10) X(exp2) X(expm1) X(fabs) X(floor) X(j0) \
  X(j1) X(lgamma) X(log) X(log10) X(log1p) X(log2) X(logb) X(nearbyint) X(normcdf) X(normcdfinv) \
  X(rcbrt) X(rint) X(round) X(rsqrt) X(sin) X(sinh) X(sinpi) X(sqrt) X(tan) X(tanh) X(tgamma) \
  X(trunc) X(y0) X(y1)
#define BINARY(X) \
  X(atan2) X(copysign) X(fdim) X(fmax) X(fmin) X(fmod) X(hypot) X(nextafter) X(pow) X(remainder)
// clang-format on

const double inputs[] = {0,    -0.0, 1e-40, 1e-5, 0.3,    -0.6, 0.9999,   1,         -1,  1.7, 2.5,
                         -3.3, 7,    11.1,  30,   -100.5, 1e6,  INFINITY, -INFINITY, NAN, 1e30};
constexpr int count = sizeof inputs / sizeof *inputs;

#define NAME(name) #name,
const char *const names[] = {UNARY(NAME) BINARY(NAME) "jn", "yn"};
constexpr int functions = sizeof names / sizeof *names;

template <typename T> __host__ __device__ void evaluate(T x, T y, T *out) {
#define ONE(name) *out++ = name(x);
#define TWO(name) *out++ = name(x, y);
  UNARY(ONE)
  BINARY(TWO)
  *out++ = jn(3, x);
  *out++ = yn(2, x);
}

template <typename T> struct Data {
  T x[count];
  T results[count][functions];
};

template <typename T> __global__ void evaluateAll(Data<T> *data) {
  const int i = threadIdx.x;
  evaluate(data->x[i], data->x[(i + 5) % count], data->results[i]);
}

template <typename T> void check(double tolerance) {
  Data<T> *data;
  cudaMallocManaged(&data, sizeof *data);
  for (int i = 0; i < count; ++i)
    data->x[i] = inputs[i];
  evaluateAll<<<1, count>>>(data);
  EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess);
  for (int i = 0; i < count; ++i) {
    T want[functions];
    evaluate(data->x[i], data->x[(i + 5) % count], want);
    for (int k = 0; k < functions; ++k) {
      const T got = data->results[i][k];
      const bool close = got == want[k] || std::fabs(got / want[k] - 1) < tolerance;
      if (!expectTrue(close || (std::isnan(got) && std::isnan(want[k])), names[k], __FILE__,
                      __LINE__))
        std::cout << "  of " << data->x[i] << ": got " << got << ", want " << want[k] << '\n';
    }
  }
}

int main() {
  check<float>(1e-5);
  check<double>(1e-13);
  return verdict();
}
