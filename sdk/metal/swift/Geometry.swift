import CrosslaneMetal

public struct MTLSize: Sendable {
  public var width, height, depth: Int

  public init() { self.init(width: 0, height: 0, depth: 0) }

  public init(width: Int, height: Int, depth: Int) {
    (self.width, self.height, self.depth) = (width, height, depth)
  }
}

public struct MTLOrigin: Sendable {
  public var x, y, z: Int

  public init() { self.init(x: 0, y: 0, z: 0) }

  public init(x: Int, y: Int, z: Int) { (self.x, self.y, self.z) = (x, y, z) }
}

public struct MTLRegion: Sendable {
  public var origin: MTLOrigin
  public var size: MTLSize

  public init() { self.init(origin: MTLOrigin(), size: MTLSize()) }

  public init(origin: MTLOrigin, size: MTLSize) { (self.origin, self.size) = (origin, size) }
}

public struct MTLSizeAndAlign: Sendable {
  public var size, align: Int

  public init(size: Int, align: Int) { (self.size, self.align) = (size, align) }
}

public struct MTLDispatchThreadgroupsIndirectArguments: Sendable {
  public var threadgroupsPerGrid: (UInt32, UInt32, UInt32)

  public init(threadgroupsPerGrid: (UInt32, UInt32, UInt32) = (0, 0, 0)) {
    self.threadgroupsPerGrid = threadgroupsPerGrid
  }
}

public func MTLSizeMake(_ width: Int, _ height: Int, _ depth: Int) -> MTLSize {
  MTLSize(width: width, height: height, depth: depth)
}

public func MTLOriginMake(_ x: Int, _ y: Int, _ z: Int) -> MTLOrigin { .init(x: x, y: y, z: z) }

public func MTLRegionMake1D(_ x: Int, _ width: Int) -> MTLRegion { MTLRegionMake2D(x, 0, width, 1) }

public func MTLRegionMake2D(_ x: Int, _ y: Int, _ width: Int, _ height: Int) -> MTLRegion {
  MTLRegionMake3D(x, y, 0, width, height, 1)
}

public func MTLRegionMake3D(_ x: Int, _ y: Int, _ z: Int, _ width: Int, _ height: Int, _ depth: Int)
  -> MTLRegion
{
  MTLRegion(origin: MTLOriginMake(x, y, z), size: MTLSizeMake(width, height, depth))
}

extension CmtlSize {
  init(_ size: MTLSize) { self.init(width: size.width, height: size.height, depth: size.depth) }
  init(_ origin: MTLOrigin) { self.init(width: origin.x, height: origin.y, depth: origin.z) }
}

extension CmtlRegion {
  init(_ region: MTLRegion) { self.init(origin: .init(region.origin), size: .init(region.size)) }
}

extension MTLSizeAndAlign {
  init(_ both: CmtlSizeAndAlign) { self.init(size: both.size, align: both.align) }
}
