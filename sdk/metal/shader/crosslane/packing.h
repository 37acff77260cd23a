// Normalised numbers in the fields of a word, the first in the lowest bits.
#pragma once

namespace metal {

inline float __from_srgb(float __x) {
  return __x <= 0.04045f ? __x / 12.92f : precise::pow((__x + 0.055f) / 1.055f, 2.4f);
}

inline float __to_srgb(float __x) {
  return __x <= 0.0031308f ? __x * 12.92f : 1.055f * precise::pow(__x, 1 / 2.4f) - 0.055f;
}

template <class _Fields, class _V> _Fields __quantise(_V __x, float __least, _V __scale) {
  return _Fields(rint(select(clamp(__x, __least, 1.0f), 0.0f, isnan(__x)) * __scale));
}

#define __CROSSLANE_EVEN(T, name, Fields, N, least, scale)                                         \
  inline T##N unpack_##name##_to_##T(uint __word) {                                                \
    return T##N(max(float##N(as_type<Fields>(__word)) / scale, least));                            \
  }                                                                                                \
  inline uint pack_##T##_to_##name(T##N __x) {                                                     \
    return as_type<uint>(__quantise<Fields, float##N>(float##N(__x), least, scale));               \
  }

#define __CROSSLANE_PACKINGS(T)                                                                    \
  __CROSSLANE_EVEN(T, unorm4x8, uchar4, 4, 0.0f, 255.0f)                                           \
  __CROSSLANE_EVEN(T, snorm4x8, char4, 4, -1.0f, 127.0f)                                           \
  __CROSSLANE_EVEN(T, unorm2x16, ushort2, 2, 0.0f, 65535.0f)                                       \
  __CROSSLANE_EVEN(T, snorm2x16, short2, 2, -1.0f, 32767.0f)                                       \
  inline T##4 unpack_unorm4x8_srgb_to_##T(uint __word) {                                           \
    const float4 __x = unpack_unorm4x8_to_float(__word);                                           \
    return T##4(__from_srgb(__x.x), __from_srgb(__x.y), __from_srgb(__x.z), __x.w);                \
  }                                                                                                \
  inline uint pack_##T##_to_srgb_unorm4x8(T##4 __x) {                                              \
    return pack_float_to_unorm4x8(                                                                 \
        float4(__to_srgb(__x.x), __to_srgb(__x.y), __to_srgb(__x.z), __x.w));                      \
  }                                                                                                \
  inline T##4 unpack_unorm10a2_to_##T(uint __word) {                                               \
    const uint4 __most(1023, 1023, 1023, 3);                                                       \
    return T##4(float4(uint4(__word) >> uint4(0, 10, 20, 30) & __most) / float4(__most));          \
  }                                                                                                \
  inline uint pack_##T##_to_unorm10a2(T##4 __x) {                                                  \
    const uint4 __fields = __quantise<uint4>(float4(__x), 0, float4(1023, 1023, 1023, 3));         \
    return __fields.x | __fields.y << 10 | __fields.z << 20 | __fields.w << 30;                    \
  }                                                                                                \
  inline T##3 unpack_unorm565_to_##T(ushort __word) {                                              \
    const uint3 __most(31, 63, 31);                                                                \
    return T##3(float3(uint3(__word) >> uint3(0, 5, 11) & __most) / float3(__most));               \
  }                                                                                                \
  inline ushort pack_##T##_to_unorm565(T##3 __x) {                                                 \
    const uint3 __fields = __quantise<uint3>(float3(__x), 0, float3(31, 63, 31));                  \
    return __fields.x | __fields.y << 5 | __fields.z << 11;                                        \
  }

__CROSSLANE_PACKINGS(float)
__CROSSLANE_PACKINGS(half)
#undef __CROSSLANE_PACKINGS
#undef __CROSSLANE_EVEN

} // namespace metal
