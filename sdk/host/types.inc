// The types and constants that CUDA and HIP share. It is included once for each, with
// __API(Name) spelling a name with that API's prefix and __PICK(cuda, hip) choosing between two.
// Built programs depend on these layouts: a struct grows only into its reserved tail.

#ifdef __cplusplus
#define __CONSTANT(name, value) static const int name = value;
#else
#define __CONSTANT(name, value) enum { name = value };
#endif
#define __ENUM(name, ...) typedef enum name { __VA_ARGS__ } name;

// Both APIs use the same handles, so one's stream can be given to the other.
typedef struct CUstream_st *__API(Stream_t);
typedef struct CUevent_st *__API(Event_t);
typedef struct CUmemPoolHandle_st *__API(MemPool_t);
typedef struct CUfunc_st *__API(Function_t);
typedef struct cudaArray *__API(Array_t);
typedef const struct cudaArray *__API(Array_const_t);

typedef void (*__API(HostFn_t))(void *userData);
typedef void (*__API(StreamCallback_t))(__API(Stream_t) stream, __API(Error_t) status,
                                        void *userData);

// Devices

__CONSTANT(__API(DeviceScheduleAuto), 0)
__CONSTANT(__API(DeviceScheduleSpin), 1)
__CONSTANT(__API(DeviceScheduleYield), 2)
__CONSTANT(__API(DeviceScheduleBlockingSync), 4)
__CONSTANT(__API(DeviceBlockingSync), 4)
__CONSTANT(__API(DeviceScheduleMask), 7)
__CONSTANT(__API(DeviceMapHost), 8)
__CONSTANT(__API(DeviceLmemResizeToMax), 0x10)
__CONSTANT(__API(DeviceSyncMemops), 0x80)
__CONSTANT(__API(DeviceMask), 0xff)
__CONSTANT(__API(InitDeviceFlagsAreValid), 1)
__CONSTANT(__API(PeerAccessDefault), 0)
__CONSTANT(__API(CpuDeviceId), -1)
__CONSTANT(__API(InvalidDeviceId), -2)

__ENUM(__API(ComputeMode),
       __API(ComputeModeDefault),
       __API(ComputeModeExclusive),
       __API(ComputeModeProhibited),
       __API(ComputeModeExclusiveProcess))

__ENUM(__PICK(cudaLimit, hipLimit_t),
       __API(LimitStackSize),
       __API(LimitPrintfFifoSize),
       __API(LimitMallocHeapSize),
       __API(LimitDevRuntimeSyncDepth),
       __API(LimitDevRuntimePendingLaunchCount),
       __API(LimitMaxL2FetchGranularity),
       __API(LimitPersistingL2CacheSize))

__ENUM(__API(DeviceP2PAttr),
       __API(DevP2PAttrPerformanceRank) = __PICK(1, 0),
       __API(DevP2PAttrAccessSupported),
       __API(DevP2PAttrNativeAtomicSupported),
       __PICK(cudaDevP2PAttrCudaArrayAccessSupported, hipDevP2PAttrHipArrayAccessSupported))

#if __PICK(0, 1) || !defined(CU_UUID_HAS_BEEN_DEFINED)
struct __PICK(CUuuid_st, hipUUID_t) {
  char bytes[16];
};
#endif
#if __PICK(1, 0)
#define CU_UUID_HAS_BEEN_DEFINED
#endif
typedef struct __PICK(CUuuid_st, hipUUID_t) __PICK(cudaUUID_t, hipUUID);

// Memory

__CONSTANT(__API(HostAllocDefault), 0)
__CONSTANT(__API(HostAllocPortable), 1)
__CONSTANT(__API(HostAllocMapped), 2)
__CONSTANT(__API(HostAllocWriteCombined), 4)
__CONSTANT(__API(HostRegisterDefault), 0)
__CONSTANT(__API(HostRegisterPortable), 1)
__CONSTANT(__API(HostRegisterMapped), 2)
__CONSTANT(__API(HostRegisterIoMemory), 4)
__CONSTANT(__API(HostRegisterReadOnly), 8)
__CONSTANT(__API(MemAttachGlobal), 1)
__CONSTANT(__API(MemAttachHost), 2)
__CONSTANT(__API(MemAttachSingle), 4)

__ENUM(__API(MemcpyKind),
       __API(MemcpyHostToHost),
       __API(MemcpyHostToDevice),
       __API(MemcpyDeviceToHost),
       __API(MemcpyDeviceToDevice),
       __API(MemcpyDefault),
       __HIP_ONLY(hipMemcpyDeviceToDeviceNoCU = 1024))

__ENUM(__API(MemoryType),
       __API(MemoryTypeUnregistered),
       __API(MemoryTypeHost),
       __API(MemoryTypeDevice),
       __API(MemoryTypeManaged),
       __HIP_ONLY(hipMemoryTypeArray = 10, hipMemoryTypeUnified))

__ENUM(__API(MemoryAdvise),
       __API(MemAdviseSetReadMostly) = 1,
       __API(MemAdviseUnsetReadMostly),
       __API(MemAdviseSetPreferredLocation),
       __API(MemAdviseUnsetPreferredLocation),
       __API(MemAdviseSetAccessedBy),
       __API(MemAdviseUnsetAccessedBy),
       __HIP_ONLY(hipMemAdviseSetCoarseGrain = 100, hipMemAdviseUnsetCoarseGrain))

__ENUM(__API(MemRangeAttribute),
       __API(MemRangeAttributeReadMostly) = 1,
       __API(MemRangeAttributePreferredLocation),
       __API(MemRangeAttributeAccessedBy),
       __API(MemRangeAttributeLastPrefetchLocation))

__ENUM(__API(MemLocationType),
       __API(MemLocationTypeInvalid) = 0,
       __API(MemLocationTypeNone) = 0,
       __API(MemLocationTypeDevice),
       __API(MemLocationTypeHost),
       __API(MemLocationTypeHostNuma),
       __API(MemLocationTypeHostNumaCurrent))

typedef struct __API(MemLocation) {
  __API(MemLocationType) type;
  int id;
} __API(MemLocation);

typedef struct __PICK(cudaPointerAttributes, hipPointerAttribute_t) {
  __API(MemoryType) type;
  int device;
  void *devicePointer;
  void *hostPointer;
  int isManaged;
  unsigned allocationFlags;
  long reserved[7];
} __PICK(cudaPointerAttributes, hipPointerAttribute_t);

typedef struct __API(PitchedPtr) {
  void *ptr;
  size_t pitch, xsize, ysize;
} __API(PitchedPtr);

typedef struct __API(Extent) {
  size_t width, height, depth;
} __API(Extent);

typedef struct __API(Pos) {
  size_t x, y, z;
} __API(Pos);

typedef struct __API(Memcpy3DParms) {
  __API(Array_t) srcArray;
  __API(Pos) srcPos;
  __API(PitchedPtr) srcPtr;
  __API(Array_t) dstArray;
  __API(Pos) dstPos;
  __API(PitchedPtr) dstPtr;
  __API(Extent) extent;
  __API(MemcpyKind) kind;
} __API(Memcpy3DParms);

typedef struct __API(Memcpy3DPeerParms) {
  __API(Array_t) srcArray;
  __API(Pos) srcPos;
  __API(PitchedPtr) srcPtr;
  int srcDevice;
  __API(Array_t) dstArray;
  __API(Pos) dstPos;
  __API(PitchedPtr) dstPtr;
  int dstDevice;
  __API(Extent) extent;
} __API(Memcpy3DPeerParms);

static __inline__ __API(PitchedPtr)
    __PICK(make_cudaPitchedPtr, make_hipPitchedPtr)(void *d, size_t p, size_t xsz, size_t ysz) {
  __API(PitchedPtr) made = {d, p, xsz, ysz};
  return made;
}

static __inline__ __API(Extent)
    __PICK(make_cudaExtent, make_hipExtent)(size_t w, size_t h, size_t d) {
  __API(Extent) made = {w, h, d};
  return made;
}

static __inline__ __API(Pos) __PICK(make_cudaPos, make_hipPos)(size_t x, size_t y, size_t z) {
  __API(Pos) made = {x, y, z};
  return made;
}

// Memory pools

__ENUM(__API(MemPoolAttr),
       __API(MemPoolReuseFollowEventDependencies) = 1,
       __API(MemPoolReuseAllowOpportunistic),
       __API(MemPoolReuseAllowInternalDependencies),
       __API(MemPoolAttrReleaseThreshold),
       __API(MemPoolAttrReservedMemCurrent),
       __API(MemPoolAttrReservedMemHigh),
       __API(MemPoolAttrUsedMemCurrent),
       __API(MemPoolAttrUsedMemHigh))

__ENUM(__API(MemAllocationType),
       __API(MemAllocationTypeInvalid),
       __API(MemAllocationTypePinned),
       __API(MemAllocationTypeMax) = 0x7fffffff)

__ENUM(__API(MemAllocationHandleType),
       __API(MemHandleTypeNone) = 0,
       __API(MemHandleTypePosixFileDescriptor) = 1,
       __API(MemHandleTypeWin32) = 2,
       __API(MemHandleTypeWin32Kmt) = 4)

typedef struct __API(MemPoolProps) {
  __API(MemAllocationType) allocType;
  __API(MemAllocationHandleType) handleTypes;
  __API(MemLocation) location;
  void *win32SecurityAttributes;
  size_t maxSize;
  unsigned short usage;
  unsigned char reserved[54];
} __API(MemPoolProps);

// Streams and events

__CONSTANT(__API(StreamNonBlocking), 1)
__CONSTANT(__API(EventDefault), 0)
__CONSTANT(__API(EventBlockingSync), 1)
__CONSTANT(__API(EventDisableTiming), 2)
__CONSTANT(__API(EventInterprocess), 4)
__CONSTANT(__API(EventRecordDefault), 0)
__CONSTANT(__API(EventRecordExternal), 1)
__CONSTANT(__API(EventWaitDefault), 0)
__CONSTANT(__API(EventWaitExternal), 1)

__ENUM(__API(StreamCaptureStatus),
       __API(StreamCaptureStatusNone),
       __API(StreamCaptureStatusActive),
       __API(StreamCaptureStatusInvalidated))

__ENUM(__API(StreamCaptureMode),
       __API(StreamCaptureModeGlobal),
       __API(StreamCaptureModeThreadLocal),
       __API(StreamCaptureModeRelaxed))

// Kernels

__CONSTANT(__API(OccupancyDefault), 0)
__CONSTANT(__API(OccupancyDisableCachingOverride), 1)

__ENUM(__PICK(cudaFuncCache, hipFuncCache_t),
       __API(FuncCachePreferNone),
       __API(FuncCachePreferShared),
       __API(FuncCachePreferL1),
       __API(FuncCachePreferEqual))

__ENUM(__API(SharedMemConfig),
       __API(SharedMemBankSizeDefault),
       __API(SharedMemBankSizeFourByte),
       __API(SharedMemBankSizeEightByte))

__ENUM(__API(SharedCarveout),
       __API(SharedmemCarveoutDefault) = -1,
       __API(SharedmemCarveoutMaxL1) = 0,
       __API(SharedmemCarveoutMaxShared) = 100)

__ENUM(__API(FuncAttribute),
       __API(FuncAttributeMaxDynamicSharedMemorySize) = 8,
       __API(FuncAttributePreferredSharedMemoryCarveout),
       __API(FuncAttributeClusterDimMustBeSet),
       __API(FuncAttributeRequiredClusterWidth),
       __API(FuncAttributeRequiredClusterHeight),
       __API(FuncAttributeRequiredClusterDepth),
       __API(FuncAttributeNonPortableClusterSizeAllowed),
       __API(FuncAttributeClusterSchedulingPolicyPreference),
       __API(FuncAttributeMax))

typedef struct __API(FuncAttributes) {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, cacheModeCA;
  int maxDynamicSharedSizeBytes, preferredShmemCarveout;
  int clusterDimMustBeSet, requiredClusterWidth, requiredClusterHeight, requiredClusterDepth;
  int clusterSchedulingPolicyPreference, nonPortableClusterSizeAllowed;
  int reserved[16];
} __API(FuncAttributes);

__ENUM(__API(AccessProperty),
       __API(AccessPropertyNormal),
       __API(AccessPropertyStreaming),
       __API(AccessPropertyPersisting))

typedef struct __API(AccessPolicyWindow) {
  void *base_ptr;
  size_t num_bytes;
  float hitRatio;
  __API(AccessProperty) hitProp, missProp;
} __API(AccessPolicyWindow);

__ENUM(__API(SynchronizationPolicy),
       __API(SyncPolicyAuto) = 1,
       __API(SyncPolicySpin),
       __API(SyncPolicyYield),
       __API(SyncPolicyBlockingSync))

__ENUM(__API(LaunchAttributeID),
       __API(LaunchAttributeIgnore) = 0,
       __API(LaunchAttributeAccessPolicyWindow) = 1,
       __API(StreamAttributeAccessPolicyWindow) = 1,
       __API(LaunchAttributeCooperative) = 2,
       __API(LaunchAttributeSynchronizationPolicy) = 3,
       __API(StreamAttributeSynchronizationPolicy) = 3,
       __API(LaunchAttributeClusterDimension) = 4,
       __API(LaunchAttributeProgrammaticStreamSerialization) = 6,
       __API(LaunchAttributePriority) = 8,
       __API(StreamAttributePriority) = 8,
       __API(LaunchAttributePreferredSharedMemoryCarveout) = 14)

typedef union __API(LaunchAttributeValue) {
  char pad[64];
  __API(AccessPolicyWindow) accessPolicyWindow;
  int cooperative;
  __API(SynchronizationPolicy) syncPolicy;
  struct {
    unsigned x, y, z;
  } clusterDim;
  int programmaticStreamSerializationAllowed;
  int priority;
  unsigned sharedMemCarveout;
} __API(LaunchAttributeValue);

typedef __API(LaunchAttributeID) __API(StreamAttrID);
typedef __API(LaunchAttributeValue) __API(StreamAttrValue);

typedef struct __API(LaunchAttribute_st) {
  __API(LaunchAttributeID) id;
  char pad[4];
  __API(LaunchAttributeValue) val;
} __API(LaunchAttribute);

typedef struct __API(LaunchConfig_st) {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  __API(Stream_t) stream;
  __API(LaunchAttribute) *attrs;
  unsigned numAttrs;
} __API(LaunchConfig_t);

#include "graph_types.inc"
#include "texture_types.inc"

#undef __CONSTANT
#undef __ENUM
