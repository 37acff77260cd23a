import CrosslaneMetal

public let MTLLibraryErrorDomain = "MTLLibraryErrorDomain"
public let MTLCommandBufferErrorDomain = "MTLCommandBufferErrorDomain"

/// The base of Metal's errors, which read and convert as an NSError does. Programs do not name it.
public protocol _MTLError: CustomNSError, LocalizedError, CustomStringConvertible {
  associatedtype Code: RawRepresentable & Equatable where Code.RawValue == UInt
  var code: Code { get }
  var _message: String { get }
}

extension _MTLError {
  public var errorCode: Int { Int(code.rawValue) }
  public var errorDescription: String? { _message }
  public var errorUserInfo: [String: Any] { [NSLocalizedDescriptionKey: _message] }
  public var description: String {
    "Error Domain=\(Self.errorDomain) Code=\(errorCode) \"\(_message)\""
  }
}

public struct MTLLibraryError: _MTLError {
  public enum Code: UInt, Sendable {
    case unsupported = 1, `internal`, compileFailure, compileWarning, functionNotFound, fileNotFound
  }

  public static var errorDomain: String { MTLLibraryErrorDomain }
  public let code: Code
  public let _message: String
}

public struct MTLCommandBufferError: _MTLError {
  public enum Code: UInt, Sendable {
    case none, `internal`, timeout, pageFault, accessRevoked
    case notPermitted = 7, outOfMemory, invalidResource, memoryless, deviceRemoved, stackOverflow
  }

  public static var errorDomain: String { MTLCommandBufferErrorDomain }
  public let code: Code
  public let _message: String
}

func swiftError(_ error: OpaquePointer) -> Error {
  let code = UInt(cmtlErrorCode(error))
  let message = String(cString: cmtlErrorMessage(error))
  if String(cString: cmtlErrorDomain(error)) == MTLCommandBufferErrorDomain {
    return MTLCommandBufferError(code: .init(rawValue: code) ?? .internal, _message: message)
  }
  return MTLLibraryError(code: .init(rawValue: code) ?? .internal, _message: message)
}

/// The object that `make` gives. If it gives none, the error that it stored is thrown.
func orThrow<Made>(_ make: (UnsafeMutablePointer<OpaquePointer?>) -> Made?) throws -> Made {
  var error: OpaquePointer?
  defer { if let error { cmtlRelease(UnsafeMutableRawPointer(error)) } }
  if let made = make(&error) { return made }
  throw error.map(swiftError) ?? MTLLibraryError(code: .internal, _message: "the call failed")
}
