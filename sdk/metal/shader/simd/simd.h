// The names under which a header that a shader shares with its host knows vectors and matrices.
#pragma once

#include <metal_stdlib>

namespace simd = metal;

#define __CROSSLANE_NAMES(type, prefix)                                                            \
  typedef metal::type simd_##type;                                                                 \
  typedef metal::type prefix##_##type;
#define __CROSSLANE_VECTORS(T)                                                                     \
  __CROSSLANE_NAMES(T##2, vector) __CROSSLANE_NAMES(T##3, vector) __CROSSLANE_NAMES(T##4, vector)
#define __CROSSLANE_MATRICES(T)                                                                    \
  __CROSSLANE_NAMES(T##x2, matrix) __CROSSLANE_NAMES(T##x3, matrix) __CROSSLANE_NAMES(T##x4, matrix)

__CROSSLANE_VECTORS(char)
__CROSSLANE_VECTORS(uchar)
__CROSSLANE_VECTORS(short)
__CROSSLANE_VECTORS(ushort)
__CROSSLANE_VECTORS(int)
__CROSSLANE_VECTORS(uint)
__CROSSLANE_VECTORS(long)
__CROSSLANE_VECTORS(ulong)
__CROSSLANE_VECTORS(half)
__CROSSLANE_VECTORS(float)
__CROSSLANE_MATRICES(float2)
__CROSSLANE_MATRICES(float3)
__CROSSLANE_MATRICES(float4)

#undef __CROSSLANE_MATRICES
#undef __CROSSLANE_VECTORS
#undef __CROSSLANE_NAMES
