import CrosslaneMetal

public enum MTLBindingAccess: UInt, Sendable { case readOnly, readWrite, writeOnly }

public final class MTLArgumentDescriptor {
  public var index = 0
  public var dataType = MTLDataType.none
  /// 0 for what is no array.
  public var arrayLength = 0
  // These do not change the layout.
  public var access = MTLBindingAccess.readOnly
  public var textureType = MTLTextureType.type2D

  public init() {}
}

public protocol MTLArgumentEncoder: _MTLDeviceObject {}

final class ArgumentEncoder: Object, MTLArgumentEncoder, @unchecked Sendable {}

extension MTLArgumentEncoder {
  public var encodedLength: Int { cmtlArgumentsSizeAndAlign(_handle).size }
  public var alignment: Int { cmtlArgumentsSizeAndAlign(_handle).align }

  public func setArgumentBuffer(_ buffer: MTLBuffer?, offset: Int) {
    cmtlArgumentsSetDestination(_handle, buffer?._handle, offset)
  }

  public func setArgumentBuffer(_ buffer: MTLBuffer?, startOffset: Int, arrayElement: Int) {
    setArgumentBuffer(buffer, offset: startOffset + arrayElement * encodedLength)
  }

  public func setBuffer(_ buffer: MTLBuffer?, offset: Int, index: Int) {
    cmtlArgumentsSetBuffer(_handle, buffer?._handle, offset, index)
  }

  public func setBuffers(_ buffers: [MTLBuffer?], offsets: [Int], range: Range<Int>) {
    for (at, index) in range.enumerated() {
      setBuffer(buffers[at], offset: offsets[at], index: index)
    }
  }

  public func setTexture(_ texture: MTLTexture?, index: Int) {
    cmtlArgumentsSetTexture(_handle, texture?._handle, index)
  }

  public func setTextures(_ textures: [MTLTexture?], range: Range<Int>) {
    for (at, index) in range.enumerated() { setTexture(textures[at], index: index) }
  }

  public func setSamplerState(_ sampler: MTLSamplerState?, index: Int) {
    cmtlArgumentsSetSampler(_handle, sampler?._handle, index)
  }

  public func constantData(at index: Int, file: StaticString = #fileID, line: UInt = #line)
    -> UnsafeMutableRawPointer
  {
    guard let data = cmtlArgumentsConstantData(_handle, index) else {
      fatalError("the argument buffer has no constant at index \(index)", file: file, line: line)
    }
    return data
  }
}

extension MTLFunction {
  public func makeArgumentEncoder(
    bufferIndex: Int, file: StaticString = #fileID, line: UInt = #line
  ) -> MTLArgumentEncoder {
    guard let encoder = ArgumentEncoder(cmtlNewArgumentEncoder(_handle, bufferIndex)) else {
      fatalError("'\(name)' has no argument buffer at index \(bufferIndex)", file: file, line: line)
    }
    return encoder
  }
}

extension MTLDevice {
  public func makeArgumentEncoder(arguments: [MTLArgumentDescriptor]) -> MTLArgumentEncoder? {
    let fields = arguments.map {
      CmtlArgumentDescriptor(
        index: $0.index, dataType: Int($0.dataType.rawValue), arrayLength: $0.arrayLength)
    }
    return ArgumentEncoder(cmtlNewArgumentEncoderFromDescriptors(_handle, fields, fields.count))
  }
}
