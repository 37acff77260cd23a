// The device itself. Each of its `make` methods is in the file of what it makes.
import CrosslaneMetal

public protocol MTLDevice: _MTLObject {}

final class Device: Object, MTLDevice, @unchecked Sendable {
  static let shared = Device(retained(cmtlDevice()))
}

public func MTLCreateSystemDefaultDevice() -> MTLDevice? { Device.shared }

public func MTLCopyAllDevices() -> [MTLDevice] { Device.shared.map { [$0] } ?? [] }

public enum MTLGPUFamily: Int, Sendable {
  case apple1 = 1001, apple2, apple3, apple4, apple5, apple6, apple7, apple8, apple9
  case mac1 = 2001, mac2
  case common1 = 3001, common2, common3
  case metal3 = 5001
}

extension MTLDevice {
  private var info: CmtlDeviceInfo { cmtlDeviceInfo(_handle) }

  public var name: String { String(cString: info.name) }
  public var registryID: UInt64 { info.registryID }
  public var maxThreadsPerThreadgroup: MTLSize {
    let size = info.maxThreadsPerThreadgroup
    return MTLSizeMake(size.width, size.height, size.depth)
  }
  public var maxThreadgroupMemoryLength: Int { info.maxThreadgroupMemoryLength }
  public var maxBufferLength: Int { info.maxBufferLength }
  public var recommendedMaxWorkingSetSize: UInt64 { UInt64(info.recommendedMaxWorkingSetSize) }
  public var currentAllocatedSize: Int { info.currentAllocatedSize }
  public var hasUnifiedMemory: Bool { true }
  public var isHeadless: Bool { true }
  public var isLowPower: Bool { false }
  public var isRemovable: Bool { false }

  public func supportsFamily(_ family: MTLGPUFamily) -> Bool {
    cmtlDeviceSupportsFamily(_handle, family.rawValue)
  }

  public func minimumLinearTextureAlignment(for format: MTLPixelFormat) -> Int {
    info.linearTextureAlignment
  }
}
