import CrosslaneMetal

public enum MTLFunctionType: UInt, Sendable { case vertex = 1, fragment, kernel }

public final class MTLFunctionConstantValues {
  private struct Value {
    /// Without one, the index says which constant is meant.
    let name: String?
    let index: Int
    let type: MTLDataType
    let offset: Int
  }

  private var values: [Value] = []
  private var bytes: [UInt8] = []

  public init() {}

  private func add(_ value: UnsafeRawPointer, _ type: MTLDataType, name: String?, index: Int) {
    values.append(Value(name: name, index: index, type: type, offset: bytes.count))
    bytes += UnsafeRawBufferPointer(start: value, count: cmtlDataTypeSize(Int(type.rawValue)))
  }

  public func setConstantValue(_ value: UnsafeRawPointer, type: MTLDataType, index: Int) {
    add(value, type, name: nil, index: index)
  }

  public func setConstantValue(
    _ value: UnsafeRawPointer, type: MTLDataType, withName name: String
  ) {
    add(value, type, name: name, index: 0)
  }

  public func setConstantValues(_ values: UnsafeRawPointer, type: MTLDataType, range: Range<Int>) {
    let size = cmtlDataTypeSize(Int(type.rawValue))
    for (position, index) in range.enumerated() {
      add(values + position * size, type, name: nil, index: index)
    }
  }

  public func reset() { (values, bytes) = ([], []) }

  func withConstants<Result>(_ body: ([CmtlConstant]) -> Result) -> Result {
    withCStrings(values.map(\.name)) { names in
      bytes.withUnsafeBytes { bytes in
        body(
          zip(values, names).map { value, name in
            .init(
              name: name, index: value.index, dataType: Int(value.type.rawValue),
              value: bytes.baseAddress?.advanced(by: value.offset))
          })
      }
    }
  }
}

public final class MTLFunctionConstant {
  public let name: String
  public let index: Int
  public let type: MTLDataType

  init(_ constant: CmtlConstant) {
    name = String(cString: constant.name)
    index = constant.index
    type = .init(rawValue: UInt(constant.dataType)) ?? .none
  }
}

public final class MTLFunctionDescriptor {
  public var name: String?
  public var constantValues: MTLFunctionConstantValues?

  public init() {}
}

public protocol MTLFunction: _MTLDeviceObject {}

final class Function: Object, MTLFunction, @unchecked Sendable {}

extension MTLFunction {
  public var name: String { String(cString: cmtlFunctionName(_handle)) }
  public var functionType: MTLFunctionType { .kernel }

  public var functionConstantsDictionary: [String: MTLFunctionConstant] {
    let constants = (0..<cmtlFunctionConstantCount(_handle)).map {
      MTLFunctionConstant(cmtlFunctionConstant(_handle, $0))
    }
    return Dictionary(constants.map { ($0.name, $0) }) { first, _ in first }
  }
}

extension MTLLibrary {
  public func makeFunction(name: String) -> MTLFunction? {
    try? makeFunction(name: name, constantValues: MTLFunctionConstantValues())
  }

  public func makeFunction(name: String, constantValues: MTLFunctionConstantValues) throws
    -> MTLFunction
  {
    try orThrow { error in
      constantValues.withConstants { Function(cmtlNewFunction(_handle, name, $0, $0.count, error)) }
    }
  }

  public func makeFunction(name: String, constantValues: MTLFunctionConstantValues) async throws
    -> MTLFunction
  {
    try { try makeFunction(name: name, constantValues: constantValues) }()
  }

  public func makeFunction(descriptor: MTLFunctionDescriptor) throws -> MTLFunction {
    try makeFunction(
      name: descriptor.name ?? "",
      constantValues: descriptor.constantValues ?? MTLFunctionConstantValues())
  }
}
