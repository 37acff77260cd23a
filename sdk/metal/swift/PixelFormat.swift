/// The formats that are not compressed. A device refuses, by name, one that it lacks.
public enum MTLPixelFormat: UInt, Sendable {
  case invalid, a8Unorm
  case r8Unorm = 10, r8Unorm_srgb, r8Snorm, r8Uint, r8Sint
  case r16Unorm = 20
  case r16Snorm = 22, r16Uint, r16Sint, r16Float
  case rg8Unorm = 30, rg8Unorm_srgb, rg8Snorm, rg8Uint, rg8Sint
  case b5g6r5Unorm = 40, a1bgr5Unorm, abgr4Unorm, bgr5A1Unorm
  case r32Uint = 53, r32Sint, r32Float
  case rg16Unorm = 60
  case rg16Snorm = 62, rg16Uint, rg16Sint, rg16Float
  case rgba8Unorm = 70, rgba8Unorm_srgb, rgba8Snorm, rgba8Uint, rgba8Sint
  case bgra8Unorm = 80, bgra8Unorm_srgb
  case rgb10a2Unorm = 90, rgb10a2Uint, rg11b10Float, rgb9e5Float, bgr10a2Unorm
  case rg32Uint = 103, rg32Sint, rg32Float
  case rgba16Unorm = 110
  case rgba16Snorm = 112, rgba16Uint, rgba16Sint, rgba16Float
  case rgba32Uint = 123, rgba32Sint, rgba32Float
  case depth16Unorm = 250
  case depth32Float = 252
}
