// Queues, and their command buffers.
import CrosslaneMetal

public protocol MTLCommandQueue: _MTLDeviceObject {}

final class CommandQueue: Object, MTLCommandQueue, @unchecked Sendable {}

extension MTLDevice {
  public func makeCommandQueue() -> MTLCommandQueue? { CommandQueue(cmtlNewQueue(_handle)) }

  /// A queue takes any number of command buffers.
  public func makeCommandQueue(maxCommandBufferCount: Int) -> MTLCommandQueue? {
    makeCommandQueue()
  }
}

extension MTLCommandQueue {
  public func makeCommandBuffer() -> MTLCommandBuffer? { CommandBuffer(queue: self) }

  /// It keeps its resources all the same.
  public func makeCommandBufferWithUnretainedReferences() -> MTLCommandBuffer? {
    makeCommandBuffer()
  }
}

public enum MTLCommandBufferStatus: UInt, Sendable {
  case notEnqueued, enqueued, committed, scheduled, completed, error
}

public typealias MTLCommandBufferHandler = (MTLCommandBuffer) -> Void

public protocol MTLCommandBuffer: _MTLDeviceObject {
  var commandQueue: MTLCommandQueue { get }
}

final class CommandBuffer: Object, MTLCommandBuffer, @unchecked Sendable {
  let commandQueue: MTLCommandQueue

  init?(queue: MTLCommandQueue) {
    commandQueue = queue
    super.init(cmtlNewCommandBuffer(queue._handle))
  }
}

extension MTLCommandBuffer {
  public var status: MTLCommandBufferStatus {
    .init(rawValue: UInt(cmtlCommandBufferStatus(_handle)))!
  }
  public var error: Error? { cmtlCommandBufferError(_handle).map(swiftError) }
  public var kernelStartTime: TimeInterval { cmtlCommandBufferTimes(_handle).kernelStart }
  public var kernelEndTime: TimeInterval { cmtlCommandBufferTimes(_handle).kernelEnd }
  public var gpuStartTime: TimeInterval { cmtlCommandBufferTimes(_handle).gpuStart }
  public var gpuEndTime: TimeInterval { cmtlCommandBufferTimes(_handle).gpuEnd }

  public func enqueue() { cmtlCommandBufferEnqueue(_handle) }
  public func commit() { cmtlCommandBufferCommit(_handle) }
  public func waitUntilScheduled() { cmtlCommandBufferWaitUntilScheduled(_handle) }
  public func waitUntilCompleted() { cmtlCommandBufferWaitUntilCompleted(_handle) }

  public func completed() async {
    await withCheckedContinuation { continuation in
      // No handler may be added after the commit, so a thread outside Swift's pool waits.
      DispatchQueue.global().async {
        self.waitUntilCompleted()
        continuation.resume()
      }
    }
  }

  public func addScheduledHandler(_ block: @escaping MTLCommandBufferHandler) {
    cmtlCommandBufferAddScheduledHandler(_handle, Callback.call, Callback.context { block(self) })
  }

  public func addCompletedHandler(_ block: @escaping MTLCommandBufferHandler) {
    cmtlCommandBufferAddCompletedHandler(_handle, Callback.call, Callback.context { block(self) })
  }

  public func encodeSignalEvent(_ event: MTLEvent, value: UInt64) {
    cmtlCommandBufferSignalEvent(_handle, event._handle, value)
  }

  public func encodeWaitForEvent(_ event: MTLEvent, value: UInt64) {
    cmtlCommandBufferWaitForEvent(_handle, event._handle, value)
  }

  // Only a capture shows these, and there are no captures.
  public func pushDebugGroup(_ name: String) {}
  public func popDebugGroup() {}
}
