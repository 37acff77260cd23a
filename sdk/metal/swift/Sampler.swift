import CrosslaneMetal

public enum MTLSamplerMinMagFilter: UInt, Sendable { case nearest, linear }
public enum MTLSamplerMipFilter: UInt, Sendable { case notMipmapped, nearest, linear }

public enum MTLSamplerAddressMode: UInt, Sendable {
  case clampToEdge, mirrorClampToEdge, `repeat`, mirrorRepeat, clampToZero, clampToBorderColor
}

public enum MTLSamplerBorderColor: UInt, Sendable {
  case transparentBlack, opaqueBlack, opaqueWhite
}

public enum MTLCompareFunction: UInt, Sendable {
  case never, less, equal, lessEqual, greater, notEqual, greaterEqual, always
}

public final class MTLSamplerDescriptor {
  public var label: String?
  public var minFilter = MTLSamplerMinMagFilter.nearest
  public var magFilter = MTLSamplerMinMagFilter.nearest
  public var sAddressMode = MTLSamplerAddressMode.clampToEdge
  public var tAddressMode = MTLSamplerAddressMode.clampToEdge
  public var rAddressMode = MTLSamplerAddressMode.clampToEdge
  public var borderColor = MTLSamplerBorderColor.transparentBlack
  public var compareFunction = MTLCompareFunction.never
  public var normalizedCoordinates = true
  /// Any sampler may be put in an argument buffer.
  public var supportArgumentBuffers = false
  // A texture has one level, so these choose nothing.
  public var mipFilter = MTLSamplerMipFilter.notMipmapped
  public var lodMinClamp: Float = 0
  public var lodMaxClamp = Float.greatestFiniteMagnitude

  public init() {}

  var fields: CmtlSamplerDescriptor {
    .init(
      minFilter: Int(minFilter.rawValue), magFilter: Int(magFilter.rawValue),
      sAddressMode: Int(sAddressMode.rawValue), tAddressMode: Int(tAddressMode.rawValue),
      rAddressMode: Int(rAddressMode.rawValue), borderColor: Int(borderColor.rawValue),
      compareFunction: Int(compareFunction.rawValue), normalizedCoordinates: normalizedCoordinates)
  }
}

public protocol MTLSamplerState: _MTLDeviceObject {}

final class Sampler: Object, MTLSamplerState, @unchecked Sendable {}

extension MTLSamplerState {
  public var gpuResourceID: MTLResourceID { .init(cmtlSamplerGpuResourceID(_handle)) }
}

extension MTLDevice {
  public func makeSamplerState(descriptor: MTLSamplerDescriptor) -> MTLSamplerState? {
    Sampler(cmtlNewSampler(_handle, [descriptor.fields]))?.labelled(descriptor.label)
  }
}
