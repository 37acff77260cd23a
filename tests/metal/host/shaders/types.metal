#include "expect.metal"

static_assert(sizeof(float3) == 16 && alignof(float3) == 16 && sizeof(packed_float3) == 12, "");
static_assert(alignof(packed_float4) == 4 && sizeof(half3) == 8 && sizeof(bool4) == 4, "");
static_assert(sizeof(float3x3) == 48 && sizeof(half4x2) == 16 && sizeof(long4) == 32, "");
static_assert(is_same_v<decltype(1.0), float> && is_same_v<decltype(1.0h * 2), half>, "");
static_assert(is_same_v<decltype(1.5bf), bfloat> && 0xbf == 191 && 0x1e == 30, "");

template <typename T> auto halved(T x) { return x * 0.5; }
static_assert(is_same_v<decltype(halved(1)), float>, "a literal stays a float in a template");

TEST(construction) {
  const float2 pair(UNKNOWN(1.5f), -2.5f);
  EXPECT(int4(float4(pair, 7, 8)) == int4(1, -2, 7, 8));
  EXPECT(float4(0, pair, 3) == float4(0, 1.5, -2.5, 3));
  EXPECT(float3(pair.x) == 1.5);
  const float4 padded = {pair.y};
  EXPECT(padded == float4(-2.5, 0, 0, 0));
  EXPECT(as_type<uchar4>(UNKNOWN(0x04030201)) == uchar4(1, 2, 3, 4));
}

TEST(swizzles) {
  int4 v(UNKNOWN(1), 2, 3, 4);
  EXPECT(v.wzyx == int4(4, 3, 2, 1));
  EXPECT(v.rra.zy == int2(4, 1));
  v.zx = v.xz;
  v.yw += 10;
  EXPECT(v == int4(3, 12, 1, 14));
  v[id % 4] = -1;
  EXPECT(v[id % 4] == -1 && v[(id + 1) % 4] > 0);

  device int4 &inMemory = reinterpret_cast<device int4 *>(fixture.scratch)[id];
  inMemory = 5;
  inMemory.xw = inMemory.yz * 2;
  EXPECT(inMemory == int4(10, 5, 5, 10));
}

TEST(vectorConditions) {
  const float4 x(UNKNOWN(-1.0f), 2, -3, 4);
  EXPECT((x > 0 ? x : -x) == float4(1, 2, 3, 4));
  EXPECT((x > 0 ? 1 : 0) == int4(0, 1, 0, 1));
  EXPECT((x.xy < 0 ? x.zw : 9.0f) == float2(-3, 9));
  EXPECT((x.x < 0 ? x.xy : x.zw) == float2(-1, 2));
  EXPECT(select(x, 0.0f, x < 0) == float4(0, 2, 0, 4));
  EXPECT(any(x > 3) && !all(x > 3));
}

TEST(packedVectors) {
  device packed_float3 *points = reinterpret_cast<device packed_float3 *>(fixture.scratch);
  points[id] = float3(id, 1, 2);
  points[id] += 1;
  EXPECT(as_type<float>(fixture.scratch[3 * id + 2]) == 3);
  EXPECT(dot(points[id], float3(1, 10, 100)) == id + 321);
}

TEST(matrices) {
  const float2x3 m(float3(UNKNOWN(1.0f), 2, 3), float3(4, 5, 6));
  EXPECT(m * float2(1, 10) == float3(41, 52, 63));
  EXPECT(float3(1, 10, 100) * m == float2(321, 654));
  EXPECT(transpose(m)[2] == float2(3, 6));
  EXPECT((transpose(m) * m)[1] == float2(32, 77));
  EXPECT(float3x3(2)[1] == float3(0, 2, 0));
  EXPECT(determinant(float4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, UNKNOWN(0.0f))) == 30);
}

TEST(narrowFloats) {
  EXPECT(half(UNKNOWN(2049.0f)) == 2048 && half(UNKNOWN(2051.0f)) == 2052);
  EXPECT(isinf(half(UNKNOWN(1e5f))));
  EXPECT(float(bfloat(UNKNOWN(257.0f))) == 256 && float(bfloat(UNKNOWN(259.0f))) == 260);
  EXPECT(float(static_cast<bfloat>(half(UNKNOWN(1.5f)))) == 1.5 && half(2.5bf) == 2.5h);
  EXPECT(float(bfloat(UNKNOWN(3.0f)) * 2.0bf) == 6);
}

TEST(edgesOfArithmetic) {
  EXPECT(UNKNOWN(1) << UNKNOWN(33) == 2);
  EXPECT(int(UNKNOWN(1e20f)) == INT_MAX && uint(UNKNOWN(-5.0f)) == 0 && int(UNKNOWN(NAN)) == 0);
  // Its value is unspecified, but it does not trap.
  fixture.scratch[id] = 1 / fixture.zero;
}
