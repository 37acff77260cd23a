// Events and fences.
import CrosslaneMetal

public protocol MTLEvent: _MTLDeviceObject {}
public protocol MTLSharedEvent: MTLEvent {}
public protocol MTLFence: _MTLDeviceObject {}

final class Event: Object, MTLSharedEvent, @unchecked Sendable {}
final class Fence: Object, MTLFence, @unchecked Sendable {}

public typealias MTLSharedEventNotificationBlock = (MTLSharedEvent, UInt64) -> Void

public final class MTLSharedEventListener: Sendable {
  public let dispatchQueue: DispatchQueue

  public init(dispatchQueue: DispatchQueue = DispatchQueue(label: "MTLSharedEventListener")) {
    self.dispatchQueue = dispatchQueue
  }
}

extension MTLSharedEvent {
  public var signaledValue: UInt64 {
    get { cmtlEventValue(_handle) }
    set { cmtlEventSignal(_handle, newValue) }
  }

  @discardableResult
  public func wait(untilSignaledValue value: UInt64, timeoutMS: UInt64) -> Bool {
    cmtlEventWait(_handle, value, timeoutMS)
  }

  public func notify(
    _ listener: MTLSharedEventListener, atValue value: UInt64,
    block: @escaping MTLSharedEventNotificationBlock
  ) {
    let context = Callback.context { listener.dispatchQueue.async { block(self, value) } }
    cmtlEventNotify(_handle, value, Callback.call, context)
  }
}

extension MTLDevice {
  public func makeEvent() -> MTLEvent? { makeSharedEvent() }
  public func makeSharedEvent() -> MTLSharedEvent? { Event(cmtlNewEvent(_handle)) }
  public func makeFence() -> MTLFence? { Fence(cmtlNewFence(_handle)) }
}
