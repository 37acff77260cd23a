#pragma once

#include "Types.hpp"

namespace MTL {

enum CPUCacheMode : NS::UInteger { CPUCacheModeDefaultCache, CPUCacheModeWriteCombined };

enum StorageMode : NS::UInteger {
  StorageModeShared,
  StorageModeManaged,
  StorageModePrivate,
  StorageModeMemoryless,
};

enum HazardTrackingMode : NS::UInteger {
  HazardTrackingModeDefault,
  HazardTrackingModeUntracked,
  HazardTrackingModeTracked,
};

enum PurgeableState : NS::UInteger {
  PurgeableStateKeepCurrent = 1,
  PurgeableStateNonVolatile,
  PurgeableStateVolatile,
  PurgeableStateEmpty,
};

/// The three modes, in four bits each.
using ResourceOptions = NS::UInteger;
enum : ResourceOptions {
  ResourceCPUCacheModeDefaultCache = 0,
  ResourceCPUCacheModeWriteCombined = 1,
  ResourceOptionCPUCacheModeDefault = 0,
  ResourceOptionCPUCacheModeWriteCombined = 1,
  ResourceStorageModeShared = 0,
  ResourceStorageModeManaged = 1 << 4,
  ResourceStorageModePrivate = 2 << 4,
  ResourceStorageModeMemoryless = 3 << 4,
  ResourceHazardTrackingModeDefault = 0,
  ResourceHazardTrackingModeUntracked = 1 << 8,
  ResourceHazardTrackingModeTracked = 2 << 8,
};

class Heap;

namespace detail {

/// For a class that has resourceOptions().
template <class Self, class Base> class WithModes : public Base {
public:
  CPUCacheMode cpuCacheMode() const { return CPUCacheMode(mode(0)); }
  StorageMode storageMode() const { return StorageMode(mode(4)); }
  HazardTrackingMode hazardTrackingMode() const { return HazardTrackingMode(mode(8)); }

private:
  NS::UInteger mode(int shift) const { return (as<Self>(this)->resourceOptions() >> shift) & 15; }
};

/// For a State that has resourceOptions.
template <class Self, class State>
class ResourceDescriptor : public WithModes<Self, Descriptor<Self, State>> {
public:
  CMTL_PROPERTY(ResourceOptions, resourceOptions, setResourceOptions)
  void setCpuCacheMode(CPUCacheMode mode) { setMode(0, mode); }
  void setStorageMode(StorageMode mode) { setMode(4, mode); }
  void setHazardTrackingMode(HazardTrackingMode mode) { setMode(8, mode); }

private:
  void setMode(int shift, NS::UInteger mode) {
    setResourceOptions((resourceOptions() & ~(NS::UInteger{15} << shift)) | (mode << shift));
  }
};

} // namespace detail

class Resource : public detail::WithModes<Resource, detail::Labelled<Resource>> {
public:
  ResourceOptions resourceOptions() const { return cmtlResourceOptions(this); }
  NS::UInteger allocatedSize() const { return cmtlResourceAllocatedSize(this); }
  Heap *heap() const { return detail::as<Heap>(cmtlResourceHeap(this)); }
  void makeAliasable() { cmtlResourceMakeAliasable(this); }
  bool isAliasable() { return cmtlResourceIsAliasable(this); }
  /// It only allows the system to drop the contents, which never happens here.
  PurgeableState setPurgeableState(PurgeableState) { return PurgeableStateNonVolatile; }
};

} // namespace MTL
