import CrosslaneMetal

public enum MTLDispatchType: UInt, Sendable { case serial, concurrent }

public struct MTLBarrierScope: OptionSet, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let buffers = Self(rawValue: 1)
  public static let textures = Self(rawValue: 2)
}

public final class MTLComputePassDescriptor {
  public var dispatchType = MTLDispatchType.serial

  public init() {}
}

public protocol MTLComputeCommandEncoder: MTLCommandEncoder {}

final class ComputeEncoder: Object, MTLComputeCommandEncoder, @unchecked Sendable {}

extension MTLCommandBuffer {
  public func makeComputeCommandEncoder(dispatchType: MTLDispatchType = .serial)
    -> MTLComputeCommandEncoder?
  {
    ComputeEncoder(cmtlNewComputeEncoder(_handle, dispatchType == .concurrent))
  }

  public func makeComputeCommandEncoder(descriptor: MTLComputePassDescriptor)
    -> MTLComputeCommandEncoder?
  {
    makeComputeCommandEncoder(dispatchType: descriptor.dispatchType)
  }
}

extension MTLComputeCommandEncoder {
  public var dispatchType: MTLDispatchType {
    cmtlComputeIsConcurrent(_handle) ? .concurrent : .serial
  }

  public func setComputePipelineState(_ state: MTLComputePipelineState) {
    cmtlComputeSetPipeline(_handle, state._handle)
  }

  public func setBuffer(_ buffer: MTLBuffer?, offset: Int, index: Int) {
    cmtlComputeSetBuffer(_handle, buffer?._handle, offset, index)
  }

  public func setBuffers(_ buffers: [MTLBuffer?], offsets: [Int], range: Range<Int>) {
    for (at, index) in range.enumerated() {
      setBuffer(buffers[at], offset: offsets[at], index: index)
    }
  }

  public func setBufferOffset(_ offset: Int, index: Int) {
    cmtlComputeSetBufferOffset(_handle, offset, index)
  }

  public func setBytes(_ bytes: UnsafeRawPointer, length: Int, index: Int) {
    cmtlComputeSetBytes(_handle, bytes, length, index)
  }

  public func setThreadgroupMemoryLength(_ length: Int, index: Int) {
    cmtlComputeSetThreadgroupMemoryLength(_handle, length, index)
  }

  public func setTexture(_ texture: MTLTexture?, index: Int) {
    cmtlComputeSetTexture(_handle, texture?._handle, index)
  }

  public func setTextures(_ textures: [MTLTexture?], range: Range<Int>) {
    for (at, index) in range.enumerated() { setTexture(textures[at], index: index) }
  }

  public func setSamplerState(_ sampler: MTLSamplerState?, index: Int) {
    cmtlComputeSetSampler(_handle, sampler?._handle, index)
  }

  public func setSamplerStates(_ samplers: [MTLSamplerState?], range: Range<Int>) {
    for (at, index) in range.enumerated() { setSamplerState(samplers[at], index: index) }
  }

  public func useResource(_ resource: MTLResource, usage: MTLResourceUsage) {
    cmtlEncoderUse(_handle, resource.pointer)
  }

  public func useResources(_ resources: [MTLResource], usage: MTLResourceUsage) {
    for resource in resources { useResource(resource, usage: usage) }
  }

  public func useHeap(_ heap: MTLHeap) { cmtlEncoderUse(_handle, heap.pointer) }
  public func useHeaps(_ heaps: [MTLHeap]) { heaps.forEach(useHeap) }

  public func dispatchThreadgroups(_ threadgroups: MTLSize, threadsPerThreadgroup: MTLSize) {
    cmtlComputeDispatchThreadgroups(_handle, .init(threadgroups), .init(threadsPerThreadgroup))
  }

  public func dispatchThreadgroups(
    indirectBuffer: MTLBuffer, indirectBufferOffset: Int, threadsPerThreadgroup: MTLSize
  ) {
    cmtlComputeDispatchIndirect(
      _handle, indirectBuffer._handle, indirectBufferOffset, .init(threadsPerThreadgroup))
  }

  public func dispatchThreads(_ threads: MTLSize, threadsPerThreadgroup: MTLSize) {
    cmtlComputeDispatchThreads(_handle, .init(threads), .init(threadsPerThreadgroup))
  }

  public func memoryBarrier(scope: MTLBarrierScope) { cmtlComputeMemoryBarrier(_handle) }
  public func memoryBarrier(resources: [MTLResource]) { cmtlComputeMemoryBarrier(_handle) }
}
