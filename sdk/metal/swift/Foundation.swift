// On a Mac, importing Metal imports Foundation, and that has more than it has on Linux.
@_exported import Foundation

#if canImport(CoreFoundation)
  @_exported import func CoreFoundation.CFAbsoluteTimeGetCurrent
#endif

/// Nothing is ever autoreleased where there is no Objective-C.
public func autoreleasepool<Result>(invoking body: () throws -> Result) rethrows -> Result {
  try body()
}
