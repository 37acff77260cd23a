import CrosslaneMetal

public enum MTLTextureType: UInt, Sendable {
  case type1D, type1DArray, type2D, type2DArray, type2DMultisample, typeCube, typeCubeArray, type3D
  case type2DMultisampleArray, typeTextureBuffer
}

public struct MTLTextureUsage: OptionSet, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let unknown = Self([])
  public static let shaderRead = Self(rawValue: 1)
  public static let shaderWrite = Self(rawValue: 2)
  public static let renderTarget = Self(rawValue: 4)
  public static let pixelFormatView = Self(rawValue: 16)
  public static let shaderAtomic = Self(rawValue: 32)
}

public final class MTLTextureDescriptor: _MTLResourceDescriptor {
  public var textureType = MTLTextureType.type2D
  public var pixelFormat = MTLPixelFormat.rgba8Unorm
  public var width = 1, height = 1, depth = 1
  public var arrayLength = 1, mipmapLevelCount = 1, sampleCount = 1
  public var usage = MTLTextureUsage.shaderRead
  public var allowGPUOptimizedContents = true

  public override init() {}

  public static func texture2DDescriptor(
    pixelFormat: MTLPixelFormat, width: Int, height: Int, mipmapped: Bool
  ) -> MTLTextureDescriptor {
    let made = MTLTextureDescriptor()
    (made.pixelFormat, made.width, made.height) = (pixelFormat, width, height)
    if mipmapped { made.mipmapLevelCount = Int.bitWidth - max(width, height).leadingZeroBitCount }
    return made
  }

  public static func textureBufferDescriptor(
    with pixelFormat: MTLPixelFormat, width: Int, resourceOptions: MTLResourceOptions = [],
    usage: MTLTextureUsage
  ) -> MTLTextureDescriptor {
    let made = MTLTextureDescriptor()
    (made.textureType, made.pixelFormat, made.width) = (.typeTextureBuffer, pixelFormat, width)
    (made.resourceOptions, made.usage) = (resourceOptions, usage)
    return made
  }

  var fields: CmtlTextureDescriptor {
    .init(
      textureType: Int(textureType.rawValue), pixelFormat: Int(pixelFormat.rawValue), width: width,
      height: height, depth: depth, arrayLength: arrayLength, mipmapLevelCount: mipmapLevelCount,
      sampleCount: sampleCount, resourceOptions: resourceOptions.bits, usage: Int(usage.rawValue))
  }
}

public protocol MTLTexture: MTLResource {}

final class Texture: Object, MTLTexture, @unchecked Sendable {}

extension MTLTexture {
  private var fields: CmtlTextureDescriptor { cmtlTextureDescriptor(_handle) }

  /// A cube's faces count.
  var sliceCount: Int {
    textureType == .typeCube || textureType == .typeCubeArray ? 6 * arrayLength : arrayLength
  }

  public var textureType: MTLTextureType { .init(rawValue: UInt(fields.textureType))! }
  public var pixelFormat: MTLPixelFormat { .init(rawValue: UInt(fields.pixelFormat))! }
  public var width: Int { fields.width }
  public var height: Int { fields.height }
  public var depth: Int { fields.depth }
  public var arrayLength: Int { fields.arrayLength }
  public var mipmapLevelCount: Int { fields.mipmapLevelCount }
  public var sampleCount: Int { fields.sampleCount }
  public var usage: MTLTextureUsage { .init(rawValue: UInt(fields.usage)) }
  public var gpuResourceID: MTLResourceID { .init(cmtlTextureGpuResourceID(_handle)) }

  public func replace(
    region: MTLRegion, mipmapLevel: Int, slice: Int = 0, withBytes bytes: UnsafeRawPointer,
    bytesPerRow: Int, bytesPerImage: Int = 0
  ) {
    cmtlTextureReplaceRegion(
      _handle, .init(region), mipmapLevel, slice, bytes, bytesPerRow, bytesPerImage)
  }

  public func getBytes(
    _ bytes: UnsafeMutableRawPointer, bytesPerRow: Int, bytesPerImage: Int = 0,
    from region: MTLRegion, mipmapLevel: Int, slice: Int = 0
  ) {
    cmtlTextureGetBytes(
      _handle, .init(region), mipmapLevel, slice, bytes, bytesPerRow, bytesPerImage)
  }

  public func makeTextureView(pixelFormat: MTLPixelFormat) -> MTLTexture? {
    makeTextureView(
      pixelFormat: pixelFormat, textureType: textureType, levels: 0..<1, slices: 0..<sliceCount)
  }

  public func makeTextureView(
    pixelFormat: MTLPixelFormat, textureType: MTLTextureType, levels: Range<Int>, slices: Range<Int>
  ) -> MTLTexture? {
    guard levels == 0..<1 else {
      cmtlReportUnsupported("a view of mipmap levels")
      return nil
    }
    let (format, type) = (Int(pixelFormat.rawValue), Int(textureType.rawValue))
    return Texture(cmtlNewTextureView(_handle, format, type, slices.lowerBound, slices.count))
  }
}

extension MTLDevice {
  public func makeTexture(descriptor: MTLTextureDescriptor) -> MTLTexture? {
    Texture(cmtlNewTexture(_handle, [descriptor.fields]))
  }
}

extension MTLBuffer {
  public func makeTexture(descriptor: MTLTextureDescriptor, offset: Int, bytesPerRow: Int)
    -> MTLTexture?
  {
    Texture(cmtlNewTextureInBuffer(_handle, [descriptor.fields], offset, bytesPerRow))
  }
}
