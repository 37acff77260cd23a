import CrosslaneMetal

public protocol MTLBuffer: MTLResource {}

final class Buffer: Object, MTLBuffer, @unchecked Sendable {}

extension MTLBuffer {
  public var length: Int { cmtlBufferLength(_handle) }
  public var gpuAddress: UInt64 { cmtlBufferGpuAddress(_handle) }

  public func contents(file: StaticString = #fileID, line: UInt = #line)
    -> UnsafeMutableRawPointer
  {
    guard let bytes = cmtlBufferContents(_handle) else {
      fatalError("a buffer with private storage has no contents", file: file, line: line)
    }
    return bytes
  }

  public func didModifyRange(_ range: Range<Int>) {
    cmtlBufferDidModifyRange(_handle, range.lowerBound, range.count)
  }
}

extension MTLDevice {
  public func makeBuffer(length: Int, options: MTLResourceOptions = []) -> MTLBuffer? {
    Buffer(cmtlNewBuffer(_handle, nil, length, options.bits))
  }

  public func makeBuffer(bytes: UnsafeRawPointer, length: Int, options: MTLResourceOptions = [])
    -> MTLBuffer?
  {
    Buffer(cmtlNewBuffer(_handle, bytes, length, options.bits))
  }

  public func makeBuffer(
    bytesNoCopy bytes: UnsafeMutableRawPointer, length: Int, options: MTLResourceOptions = [],
    deallocator: ((UnsafeMutableRawPointer, Int) -> Void)? = nil
  ) -> MTLBuffer? {
    let context = Callback.context { deallocator?(bytes, length) }
    let made = cmtlNewBufferNoCopy(_handle, bytes, length, options.bits, Callback.call, context)
    if made == nil { Callback.discard(context) }
    return Buffer(made)
  }
}
