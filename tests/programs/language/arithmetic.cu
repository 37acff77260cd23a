// What C++ leaves undefined, and a GPU does not.
#include "on_device.h"

#include <climits>

template <typename To> struct Convert {
  template <typename From> __device__ To operator()(From x) const { return static_cast<To>(x); }
};
template <typename To, typename From> To converted(From x) {
  return onDevice<To>(Convert<To>(), x);
}

void conversionsSaturate() {
  EXPECT_EQ(converted<int>(1e20f), INT_MAX);
  EXPECT_EQ(converted<int>(-1e20f), INT_MIN);
  EXPECT_EQ(converted<int>(-2.9f), -2);
  EXPECT_EQ(converted<unsigned>(-5.f), 0U);
  EXPECT_EQ(converted<long long>(1e30f), LLONG_MAX);
  EXPECT_EQ(converted<int>(NAN), 0);
  EXPECT_EQ(converted<long long>(NAN), LLONG_MIN);
  EXPECT_EQ(converted<int>(double(NAN)), INT_MIN);
  EXPECT_EQ(converted<unsigned char>(300.f), 44);
  EXPECT_EQ(converted<unsigned char>(-1.f), 0);
  EXPECT_EQ(converted<short>(1e20f), -1);
  EXPECT_EQ(onDevice<int>([] __device__() {
              const float big = 1e20f;
              return int(big);
            }),
            INT_MAX);
}

template <unsigned bits> __device__ unsigned lowBits() {
#pragma clang diagnostic ignored "-Wshift-count-overflow"
  return (1U << bits) - 1;
}

void shiftCountsClamp() {
  const auto left = [] __device__(auto x, int count) { return x << count; };
  const auto right = [] __device__(auto x, int count) { return x >> count; };
  EXPECT_EQ(onDevice<int>(left, 1, 31), INT_MIN);
  EXPECT_EQ(onDevice<int>(left, 1, 32), 0);
  EXPECT_EQ(onDevice<int>(left, 1, -1), 0);
  EXPECT_EQ(onDevice<long long>(left, 1LL, 40), 1LL << 40);
  EXPECT_EQ(onDevice<long long>(left, 1LL, 64), 0);
  EXPECT_EQ(onDevice<int>(right, -8, 40), -1);
  EXPECT_EQ(onDevice<int>(right, -8, 2), -2);
  EXPECT_EQ(onDevice<unsigned>(right, ~0U, 32), 0U);
  EXPECT_EQ(onDevice<unsigned>([] __device__() { return lowBits<32>(); }), ~0U);
}

void divisionNeverTraps() {
  const auto quotient = [] __device__(auto x, auto y) { return x / y; };
  const auto remainder = [] __device__(auto x, auto y) { return x % y; };
  EXPECT_EQ(onDevice<int>(quotient, -7, 2), -3);
  EXPECT_EQ(onDevice<int>(quotient, 7, -1), -7);
  EXPECT_EQ(onDevice<int>(quotient, 7, 0), -1);
  EXPECT_EQ(onDevice<int>(quotient, INT_MIN, -1), INT_MIN);
  EXPECT_EQ(onDevice<long long>(quotient, LLONG_MIN, -1LL), LLONG_MIN);
  EXPECT_EQ(onDevice<unsigned>(quotient, 7U, 0U), ~0U);
  EXPECT_EQ(onDevice<unsigned>(quotient, ~0U, ~0U), 1U);
  EXPECT_EQ(onDevice<int>(remainder, -7, 2), -1);
  EXPECT_EQ(onDevice<int>(remainder, 7, 0), 7);
  EXPECT_EQ(onDevice<int>(remainder, INT_MIN, -1), 0);
}

void typesMayBePunned() {
  const auto bitsOfOne = [] __device__(float x) {
    unsigned bits = 0;
    *reinterpret_cast<float *>(&bits) = x;
    return bits;
  };
  EXPECT_EQ(onDevice<unsigned>(bitsOfOne, 1.f), 0x3f800000U);
}

void aComputedNaNHasOneForm() {
  const auto product = [] __device__(float x) { return __float_as_uint(x * INFINITY); };
  const auto accumulated = [] __device__(float x, int count) {
    float sums[200] = {};
    for (int i = 0; i < count; ++i)
      sums[i * 7 % 200] += x * INFINITY;
    return __float_as_uint(sums[count]);
  };
  const auto copied = [] __device__(unsigned bits, int count) {
    float values[200] = {};
    for (int i = 0; i < count; ++i)
      values[i * 7 % 200] = __uint_as_float(bits);
    return __float_as_uint(values[count]);
  };
  EXPECT_EQ(onDevice<unsigned>(product, 0.f), 0x7fffffffU);
  EXPECT_EQ(onDevice<unsigned>(accumulated, 0.f, 14), 0x7fffffffU);
  EXPECT_EQ(onDevice<unsigned>(copied, 0xffc01234U, 14), 0xffc01234U);
}

int main() {
  conversionsSaturate();
  shiftCountsClamp();
  divisionNeverTraps();
  typesMayBePunned();
  aComputedNaNHasOneForm();
  return verdict();
}
