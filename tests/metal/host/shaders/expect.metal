// Each kernel of the other files runs as one threadgroup of 48 threads: a SIMD group and a half.
#include <metal_stdlib>
using namespace metal;

struct Fixture {
  /// The highest line whose expectation failed, and the number that held.
  atomic_uint failedLine;
  atomic_uint held;
  /// It is 0, which the compiler does not know.
  int zero;
  alignas(16) uint scratch[1024];
};

#define TEST(name, ...)                                                                            \
  kernel void name(device Fixture &fixture, uint id [[thread_index_in_threadgroup]],               \
                   uint lane [[thread_index_in_simdgroup]], ##__VA_ARGS__)

#define EXPECT(...)                                                                                \
  (all(__VA_ARGS__)                                                                                \
       ? atomic_fetch_add_explicit(&fixture.held, 1, memory_order_relaxed)                         \
       : atomic_fetch_max_explicit(&fixture.failedLine, __LINE__, memory_order_relaxed))
#define EXPECT_NEAR(value, expected) EXPECT(abs((value) - (expected)) < 1e-5f)

/// The value, kept from the compiler.
#define UNKNOWN(value) decltype(value)((value) + fixture.zero)
