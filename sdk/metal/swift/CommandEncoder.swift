// What the compute and the blit encoder share.
import CrosslaneMetal

public protocol MTLCommandEncoder: _MTLDeviceObject {}

extension MTLCommandEncoder {
  public func endEncoding() { cmtlEncoderEnd(_handle) }
  public func updateFence(_ fence: MTLFence) { cmtlEncoderUpdateFence(_handle, fence._handle) }
  public func waitForFence(_ fence: MTLFence) { cmtlEncoderWaitForFence(_handle, fence._handle) }

  // Only a capture shows these, and there are no captures.
  public func pushDebugGroup(_ name: String) {}
  public func popDebugGroup() {}
  public func insertDebugSignpost(_ name: String) {}
}
