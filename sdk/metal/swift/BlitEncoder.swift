import CrosslaneMetal

public protocol MTLBlitCommandEncoder: MTLCommandEncoder {}

final class BlitEncoder: Object, MTLBlitCommandEncoder, @unchecked Sendable {}

extension MTLCommandBuffer {
  public func makeBlitCommandEncoder() -> MTLBlitCommandEncoder? {
    BlitEncoder(cmtlNewBlitEncoder(_handle))
  }
}

extension CmtlTexturePlace {
  fileprivate init(_ texture: MTLTexture, _ slice: Int, _ level: Int, _ origin: MTLOrigin) {
    self.init(texture: texture._handle, slice: slice, level: level, origin: .init(origin))
  }
}

extension CmtlBufferPlace {
  fileprivate init(_ buffer: MTLBuffer, _ offset: Int, _ perRow: Int, _ perImage: Int) {
    self.init(buffer: buffer._handle, offset: offset, bytesPerRow: perRow, bytesPerImage: perImage)
  }
}

extension MTLBlitCommandEncoder {
  public func synchronize(resource: MTLResource) { cmtlEncoderUse(_handle, resource.pointer) }

  public func synchronize(texture: MTLTexture, slice: Int, level: Int) {
    synchronize(resource: texture)
  }

  public func fill(buffer: MTLBuffer, range: Range<Int>, value: UInt8) {
    cmtlBlitFillBuffer(_handle, buffer._handle, range.lowerBound, range.count, value)
  }

  public func copy(
    from source: MTLBuffer, sourceOffset: Int, to destination: MTLBuffer, destinationOffset: Int,
    size: Int
  ) {
    cmtlBlitCopyBuffer(
      _handle, source._handle, sourceOffset, destination._handle, destinationOffset, size)
  }

  public func copy(from source: MTLTexture, to destination: MTLTexture) {
    for slice in 0..<min(source.sliceCount, destination.sliceCount) {
      cmtlBlitCopyTexture(
        _handle, .init(source, slice, 0, MTLOrigin()), .init(destination, slice, 0, MTLOrigin()),
        .init(width: source.width, height: source.height, depth: source.depth))
    }
  }

  public func copy(
    from source: MTLTexture, sourceSlice: Int, sourceLevel: Int, sourceOrigin: MTLOrigin,
    sourceSize: MTLSize, to destination: MTLTexture, destinationSlice: Int, destinationLevel: Int,
    destinationOrigin: MTLOrigin
  ) {
    cmtlBlitCopyTexture(
      _handle, .init(source, sourceSlice, sourceLevel, sourceOrigin),
      .init(destination, destinationSlice, destinationLevel, destinationOrigin), .init(sourceSize))
  }

  public func copy(
    from source: MTLBuffer, sourceOffset: Int, sourceBytesPerRow: Int, sourceBytesPerImage: Int,
    sourceSize: MTLSize, to destination: MTLTexture, destinationSlice: Int, destinationLevel: Int,
    destinationOrigin: MTLOrigin
  ) {
    cmtlBlitCopyBufferToTexture(
      _handle, .init(source, sourceOffset, sourceBytesPerRow, sourceBytesPerImage),
      .init(destination, destinationSlice, destinationLevel, destinationOrigin), .init(sourceSize))
  }

  public func copy(
    from source: MTLTexture, sourceSlice: Int, sourceLevel: Int, sourceOrigin: MTLOrigin,
    sourceSize: MTLSize, to destination: MTLBuffer, destinationOffset: Int,
    destinationBytesPerRow: Int, destinationBytesPerImage: Int
  ) {
    cmtlBlitCopyTextureToBuffer(
      _handle, .init(source, sourceSlice, sourceLevel, sourceOrigin),
      .init(destination, destinationOffset, destinationBytesPerRow, destinationBytesPerImage),
      .init(sourceSize))
  }
}
