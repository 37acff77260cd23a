public enum MTLDataType: UInt, Sendable {
  case none, `struct`, array
  case float, float2, float3, float4
  case float2x2, float2x3, float2x4, float3x2, float3x3, float3x4, float4x2, float4x3, float4x4
  case half, half2, half3, half4
  case half2x2, half2x3, half2x4, half3x2, half3x3, half3x4, half4x2, half4x3, half4x4
  case int, int2, int3, int4
  case uint, uint2, uint3, uint4
  case short, short2, short3, short4
  case ushort, ushort2, ushort3, ushort4
  case char, char2, char3, char4
  case uchar, uchar2, uchar3, uchar4
  case bool, bool2, bool3, bool4
  case texture = 58, sampler, pointer
  case long = 81, long2, long3, long4
  case ulong, ulong2, ulong3, ulong4
  case bfloat = 121, bfloat2, bfloat3, bfloat4
}
