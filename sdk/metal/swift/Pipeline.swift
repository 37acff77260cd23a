import CrosslaneMetal

public final class MTLComputePipelineDescriptor {
  public var label: String?
  public var computeFunction: MTLFunction?
  /// 0 leaves the limit to the kernel and the device.
  public var maxTotalThreadsPerThreadgroup = 0
  /// A hint that the compiler does not need.
  public var threadGroupSizeIsMultipleOfThreadExecutionWidth = false

  public init() {}
}

/// It has no members, as reflection is not supported.
public struct MTLPipelineOption: OptionSet, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }
}

/// It has no values, as reflection is not supported.
public enum MTLComputePipelineReflection {}

public protocol MTLComputePipelineState: _MTLDeviceObject {}

final class Pipeline: Object, MTLComputePipelineState, @unchecked Sendable {}

extension MTLComputePipelineState {
  private var info: CmtlPipelineInfo { cmtlPipelineInfo(_handle) }

  public var maxTotalThreadsPerThreadgroup: Int { info.maxTotalThreadsPerThreadgroup }
  public var threadExecutionWidth: Int { info.threadExecutionWidth }
  public var staticThreadgroupMemoryLength: Int { info.staticThreadgroupMemoryLength }
}

extension MTLDevice {
  public func makeComputePipelineState(function: MTLFunction) throws -> MTLComputePipelineState {
    try orThrow { Pipeline(cmtlNewPipeline(function._handle, 0, $0)) }
  }

  public func makeComputePipelineState(
    function: MTLFunction, completionHandler: @escaping (MTLComputePipelineState?, Error?) -> Void
  ) {
    inBackground(completionHandler) { try self.makeComputePipelineState(function: function) }
  }

  public func makeComputePipelineState(function: MTLFunction) async throws
    -> MTLComputePipelineState
  {
    try { try makeComputePipelineState(function: function) }()
  }

  public func makeComputePipelineState(
    descriptor: MTLComputePipelineDescriptor, options: MTLPipelineOption,
    reflection: UnsafeMutablePointer<MTLComputePipelineReflection?>?
  ) throws -> MTLComputePipelineState {
    guard options.isEmpty else {
      throw MTLLibraryError(code: .unsupported, _message: "pipeline reflection is not supported")
    }
    guard let function = descriptor.computeFunction else {
      throw MTLLibraryError(code: .functionNotFound, _message: "computeFunction is not set")
    }
    let limit = descriptor.maxTotalThreadsPerThreadgroup
    return try orThrow { Pipeline(cmtlNewPipeline(function._handle, limit, $0)) }
      .labelled(descriptor.label)
  }

  public func makeComputePipelineState(
    descriptor: MTLComputePipelineDescriptor, options: MTLPipelineOption
  ) throws -> (MTLComputePipelineState, MTLComputePipelineReflection?) {
    (try makeComputePipelineState(descriptor: descriptor, options: options, reflection: nil), nil)
  }
}
