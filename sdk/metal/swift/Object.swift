// What the objects of the module share. Each wraps one handle of the C interface. Their methods are
// in protocol extensions, because only those can have the default arguments that programs count on.
import CrosslaneMetal
import Foundation

/// The base of Metal's protocols. Programs do not name it.
public protocol _MTLObject: AnyObject, Sendable {
  var _handle: OpaquePointer { get }
}

/// The base of those whose objects a device makes. Programs do not name it.
public protocol _MTLDeviceObject: _MTLObject {}

extension _MTLObject {
  var pointer: UnsafeMutableRawPointer { UnsafeMutableRawPointer(_handle) }
}

extension _MTLDeviceObject {
  public var device: MTLDevice { Device.shared! }

  public var label: String? {
    get { cmtlLabel(pointer).map { String(cString: $0) } }
    set { cmtlSetLabel(pointer, newValue) }
  }

  func labelled(_ text: String?) -> Self {
    label = text
    return self
  }
}

class Object: _MTLObject, CustomStringConvertible, @unchecked Sendable {
  let _handle: OpaquePointer

  /// Takes over the reference that a function with `New` in its name returned.
  init?(_ handle: OpaquePointer?) {
    guard let handle else { return nil }
    _handle = handle
  }

  deinit { cmtlRelease(pointer) }

  var description: String { "<\(String(cString: cmtlTypeName(pointer))): \(_handle)>" }
}

/// One more reference to a handle that is only lent.
func retained(_ handle: OpaquePointer?) -> OpaquePointer? {
  if let handle { cmtlRetain(UnsafeMutableRawPointer(handle)) }
  return handle
}

/// A closure, as the context of a C callback that is called once.
final class Callback {
  private let body: () -> Void

  private init(_ body: @escaping () -> Void) { self.body = body }

  static func context(_ body: @escaping () -> Void) -> UnsafeMutableRawPointer {
    Unmanaged.passRetained(Callback(body)).toOpaque()
  }

  static func discard(_ context: UnsafeMutableRawPointer) {
    Unmanaged<Callback>.fromOpaque(context).release()
  }

  static let call: CmtlCallback = { Unmanaged<Callback>.fromOpaque($0!).takeRetainedValue().body() }
}

/// Lends C copies of the strings to the body.
func withCStrings<Result>(
  _ strings: [String?], _ body: ([UnsafePointer<CChar>?]) throws -> Result
) rethrows -> Result {
  let copies = strings.map { $0.flatMap { strdup($0) } }
  defer { copies.forEach { free($0) } }
  return try body(copies.map { UnsafePointer($0) })
}

/// Runs the work on another thread, and gives the handler its result or its error.
func inBackground<Value>(
  _ handler: @escaping (Value?, Error?) -> Void, _ work: @escaping () throws -> Value
) {
  DispatchQueue.global().async {
    do { handler(try work(), nil) } catch { handler(nil, error) }
  }
}
