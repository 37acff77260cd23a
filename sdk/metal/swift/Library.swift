import CrosslaneMetal

public enum MTLLanguageVersion: UInt, Sendable {
  case version1_1 = 0x10001, version1_2
  case version2_0 = 0x20000, version2_1, version2_2, version2_3, version2_4
  case version3_0 = 0x30000, version3_1, version3_2
}

public enum MTLMathMode: Int, Sendable { case safe, relaxed, fast }
public enum MTLMathFloatingPointFunctions: Int, Sendable { case fast, precise }
public enum MTLLibraryOptimizationLevel: Int, Sendable { case `default`, size }

public final class MTLCompileOptions {
  public var languageVersion = MTLLanguageVersion.version3_2
  public var mathMode = MTLMathMode.fast
  public var mathFloatingPointFunctions = MTLMathFloatingPointFunctions.fast
  /// The values are strings or numbers.
  public var preprocessorMacros: [String: NSObject]?
  // A library always keeps unoptimised code, and may always log.
  public var optimizationLevel = MTLLibraryOptimizationLevel.default
  public var enableLogging = false
  public var preserveInvariance = false

  public init() {}

  public var fastMathEnabled: Bool {
    get { mathMode == .fast && mathFloatingPointFunctions == .fast }
    set { (mathMode, mathFloatingPointFunctions) = newValue ? (.fast, .fast) : (.safe, .precise) }
  }

  func withFields<Result>(_ body: (CmtlCompileOptions) -> Result) -> Result {
    let macros = (preprocessorMacros ?? [:]).map { "\($0.key)=\($0.value)" }.sorted()
    return withCStrings(macros) { strings in
      strings.withUnsafeBufferPointer {
        body(
          .init(
            languageVersion: Int(languageVersion.rawValue), fastMath: fastMathEnabled,
            macros: $0.baseAddress, macroCount: $0.count))
      }
    }
  }
}

public protocol MTLLibrary: _MTLDeviceObject {}

final class Library: Object, MTLLibrary, @unchecked Sendable {}

extension MTLLibrary {
  public var functionNames: [String] {
    (0..<cmtlLibraryFunctionCount(_handle)).map {
      String(cString: cmtlLibraryFunctionName(_handle, $0))
    }
  }
}

extension MTLDevice {
  public func makeDefaultLibrary() -> MTLLibrary? { Library(cmtlNewDefaultLibrary(_handle, nil)) }

  public func makeDefaultLibrary(bundle: Bundle) throws -> MTLLibrary {
    if bundle == Bundle.main { return try orThrow { Library(cmtlNewDefaultLibrary(_handle, $0)) } }
    let folder = bundle.resourceURL ?? bundle.bundleURL
    return try makeLibrary(URL: folder.appendingPathComponent("default.metallib"))
  }

  public func makeLibrary(filepath: String) throws -> MTLLibrary {
    try orThrow { Library(cmtlNewLibraryFromFile(_handle, filepath, $0)) }
  }

  public func makeLibrary(URL url: URL) throws -> MTLLibrary { try makeLibrary(filepath: url.path) }

  public func makeLibrary(data: DispatchData) throws -> MTLLibrary {
    try orThrow { Library(cmtlNewLibraryFromData(_handle, Array(data), data.count, $0)) }
  }

  public func makeLibrary(source: String, options: MTLCompileOptions?) throws -> MTLLibrary {
    try orThrow { error in
      (options ?? MTLCompileOptions()).withFields {
        Library(cmtlNewLibraryFromSource(_handle, source, [$0], error))
      }
    }
  }

  public func makeLibrary(
    source: String, options: MTLCompileOptions?,
    completionHandler: @escaping (MTLLibrary?, Error?) -> Void
  ) {
    inBackground(completionHandler) { try self.makeLibrary(source: source, options: options) }
  }

  public func makeLibrary(source: String, options: MTLCompileOptions?) async throws -> MTLLibrary {
    try { try makeLibrary(source: source, options: options) }()
  }
}
