import CrosslaneMetal

public enum MTLHeapType: Int, Sendable { case automatic, placement, sparse }

public final class MTLHeapDescriptor: _MTLResourceDescriptor {
  public var size = 0
  public var type = MTLHeapType.automatic

  public override init() {
    super.init()
    storageMode = .private
  }
}

public protocol MTLHeap: _MTLDeviceObject {}

final class Heap: Object, MTLHeap, @unchecked Sendable {}

extension MTLHeap {
  public var size: Int { cmtlHeapSize(_handle) }
  public var usedSize: Int { cmtlHeapUsedSize(_handle) }
  public var resourceOptions: MTLResourceOptions { .init(rawValue: UInt(cmtlHeapOptions(_handle))) }
  public var storageMode: MTLStorageMode { resourceOptions.storageMode }

  public func makeBuffer(length: Int, options: MTLResourceOptions = []) -> MTLBuffer? {
    Buffer(cmtlNewBufferInHeap(_handle, length, options.bits))
  }

  public func makeTexture(descriptor: MTLTextureDescriptor) -> MTLTexture? {
    Texture(cmtlNewTextureInHeap(_handle, [descriptor.fields]))
  }
}

extension MTLDevice {
  public func makeHeap(descriptor: MTLHeapDescriptor) -> MTLHeap? {
    let options = descriptor.resourceOptions.bits
    return Heap(cmtlNewHeap(_handle, descriptor.size, options, descriptor.type.rawValue))
  }

  public func heapBufferSizeAndAlign(length: Int, options: MTLResourceOptions = [])
    -> MTLSizeAndAlign
  {
    .init(cmtlHeapBufferSizeAndAlign(_handle, length))
  }

  public func heapTextureSizeAndAlign(descriptor: MTLTextureDescriptor) -> MTLSizeAndAlign {
    .init(cmtlHeapTextureSizeAndAlign(_handle, [descriptor.fields]))
  }
}
