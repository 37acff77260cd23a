// What buffers and textures share.
import CrosslaneMetal

public enum MTLCPUCacheMode: UInt, Sendable { case defaultCache, writeCombined }
public enum MTLStorageMode: UInt, Sendable { case shared, managed, `private`, memoryless }
public enum MTLHazardTrackingMode: UInt, Sendable { case `default`, untracked, tracked }

public struct MTLResourceOptions: OptionSet, Sendable {
  public var rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let cpuCacheModeWriteCombined = Self(rawValue: 0x001)
  public static let storageModeShared = Self([])
  public static let storageModeManaged = Self(rawValue: 0x010)
  public static let storageModePrivate = Self(rawValue: 0x020)
  public static let storageModeMemoryless = Self(rawValue: 0x030)
  public static let hazardTrackingModeUntracked = Self(rawValue: 0x100)
  public static let hazardTrackingModeTracked = Self(rawValue: 0x200)

  var bits: Int { Int(rawValue) }

  /// Each mode is one hexadecimal digit of the options.
  private subscript(digit place: UInt) -> UInt {
    get { rawValue >> (4 * place) & 15 }
    set { rawValue = rawValue & ~(15 << (4 * place)) | newValue << (4 * place) }
  }

  var cpuCacheMode: MTLCPUCacheMode {
    get { .init(rawValue: self[digit: 0]) ?? .defaultCache }
    set { self[digit: 0] = newValue.rawValue }
  }

  var storageMode: MTLStorageMode {
    get { .init(rawValue: self[digit: 1]) ?? .shared }
    set { self[digit: 1] = newValue.rawValue }
  }

  var hazardTrackingMode: MTLHazardTrackingMode {
    get { .init(rawValue: self[digit: 2]) ?? .default }
    set { self[digit: 2] = newValue.rawValue }
  }
}

/// The base of the descriptors that have resource options. Programs do not name it.
public class _MTLResourceDescriptor {
  public var resourceOptions: MTLResourceOptions = []

  public var cpuCacheMode: MTLCPUCacheMode {
    get { resourceOptions.cpuCacheMode }
    set { resourceOptions.cpuCacheMode = newValue }
  }

  public var storageMode: MTLStorageMode {
    get { resourceOptions.storageMode }
    set { resourceOptions.storageMode = newValue }
  }

  public var hazardTrackingMode: MTLHazardTrackingMode {
    get { resourceOptions.hazardTrackingMode }
    set { resourceOptions.hazardTrackingMode = newValue }
  }
}

public struct MTLResourceUsage: OptionSet, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }

  public static let read = Self(rawValue: 1)
  public static let write = Self(rawValue: 2)
  public static let sample = Self(rawValue: 4)
}

/// What an argument buffer holds for a texture or a sampler.
public struct MTLResourceID: Sendable {
  public var _impl: UInt64 = 0

  public init() {}

  init(_ bits: UInt64) { _impl = bits }
}

public protocol MTLResource: _MTLDeviceObject {}

extension MTLResource {
  public var resourceOptions: MTLResourceOptions {
    .init(rawValue: UInt(cmtlResourceOptions(pointer)))
  }
  public var cpuCacheMode: MTLCPUCacheMode { resourceOptions.cpuCacheMode }
  public var storageMode: MTLStorageMode { resourceOptions.storageMode }
  public var hazardTrackingMode: MTLHazardTrackingMode { resourceOptions.hazardTrackingMode }
  public var allocatedSize: Int { cmtlResourceAllocatedSize(pointer) }
  public var heap: MTLHeap? { Heap(retained(cmtlResourceHeap(pointer))) }

  public func makeAliasable() { cmtlResourceMakeAliasable(pointer) }
  public func isAliasable() -> Bool { cmtlResourceIsAliasable(pointer) }
}
