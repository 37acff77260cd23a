#include "expect.metal"

TEST(reals) {
  const float x = UNKNOWN(0.5f);
  EXPECT_NEAR(float4(sin(x), exp(x), precise::log(x), fast::rsqrt(x)),
              float4(0.4794255, 1.6487213, -0.6931472, 1.4142136));
  EXPECT_NEAR(pow(float2(4, 9), x), float2(2, 3));
  EXPECT(float4(fract(-x / 2), sign(-x), round(x), rint(x)) == float4(0.75, -1, 1, 0));
  EXPECT(float3(mix(2.0, 4.0, x), smoothstep(0.0, 1.0, x), step(x, 0.5)) == float3(3, 0.5, 1));
  EXPECT(clamp(half3(-1, x, 2), 0, 1) == half3(0, 0.5, 1) && fmax(NAN, x) == x);
  float2 whole;
  EXPECT(modf(float2(x + 2, -x), whole) == float2(0.5, -0.5) && whole == float2(2, 0));
  int power;
  EXPECT(frexp(x * 48, power) == 0.75 && power == 5 && ldexp(x, 3) == 4);
}

TEST(integers) {
  const uint x = UNKNOWN(0xf0u);
  EXPECT(uint4(clz(x), ctz(x), popcount(x), reverse_bits(x)) == uint4(24, 4, 4, 0x0f000000));
  EXPECT(clz(uchar(fixture.zero)) == 8 && rotate(x, 28u) == 0xf && mulhi(x, 1u << 28) == 0xf);
  EXPECT(addsat(uchar(x), uchar(x)) == 255 && absdiff(INT_MIN, int(x)) == 0x800000f0);
  EXPECT(extract_bits(int(x), 4, 4) == -1 && insert_bits(x, 5u, 2, 3) == 0xf4);
}

TEST(geometry) {
  const float3 v(UNKNOWN(3.0f), 0, 4);
  EXPECT(length(v) == 5 && distance_squared(v, float3(0, 1, 4)) == 10);
  EXPECT_NEAR(normalize(v), float3(0.6, 0, 0.8));
  EXPECT(cross(v, float3(0, 1, 0)) == float3(-4, 0, 3));
  EXPECT(reflect(v, float3(1, 0, 0)) == float3(-3, 0, 4));
}

TEST(packing) {
  EXPECT(pack_float_to_unorm4x8(float4(UNKNOWN(1.0f), 0.2, -3, 9)) == 0xff0033ff);
  EXPECT(unpack_snorm2x16_to_float(UNKNOWN(0x80007fffu)) == float2(1, -1));
}

// Its two rows are 0 1 and 2 3.
TEST(textures, texture2d<float> image) {
  constexpr sampler smooth(filter::linear), tiled(address::repeat);
  constexpr sampler bordered(coord::pixel, address::clamp_to_zero);
  EXPECT(image.get_width() == 2 && image.read(uint2(id % 2, 1)) == float4(2 + id % 2, 0, 0, 1));
  EXPECT(image.sample(smooth, float2(0.5)).r == 1.5 && image.sample(smooth, float2(9)).r == 3);
  EXPECT(image.sample(tiled, float2(1.75, -0.75)).r == 1);
  EXPECT(image.sample(bordered, float2(2.5, 1.5)).r == 0);
  EXPECT(image.sample(bordered, float2(2.5, 1.5), int2(-1, 0)).r == 3);
  EXPECT(image.gather(smooth, float2(0.5)) == float4(2, 3, 1, 0));
}

// The host sets index 0 to 6, and no other.
constant int given [[function_constant(0)]];
constant bool notGiven [[function_constant(1)]];
constant bool hasExtra = is_function_constant_defined(notGiven) && notGiven;
constant int derived = is_function_constant_defined(given) ? given * 7 : -1;

TEST(functionConstants, device uint *extra [[buffer(9), function_constant(hasExtra)]]) {
  EXPECT(given == 6 && derived == 42 && (hasExtra ? *extra : 1) == 1);
}

template <typename T, int N> kernel void sized(device Fixture &fixture, device T *unbound) {
  EXPECT(sizeof(T) == N);
  if (N == 0)
    *unbound = 0;
}
template [[host_name("sized_" "half")]] kernel decltype(sized<half, 2>) sized<half, 2>;
