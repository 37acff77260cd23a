// The types of graphs; see types.inc.

typedef struct CUgraph_st *__API(Graph_t);
typedef struct CUgraphExec_st *__API(GraphExec_t);
typedef struct CUgraphNode_st *__API(GraphNode_t);

__ENUM(__API(GraphNodeType),
       __API(GraphNodeTypeKernel),
       __API(GraphNodeTypeMemcpy),
       __API(GraphNodeTypeMemset),
       __API(GraphNodeTypeHost),
       __API(GraphNodeTypeGraph),
       __API(GraphNodeTypeEmpty),
       __API(GraphNodeTypeWaitEvent),
       __API(GraphNodeTypeEventRecord),
       __API(GraphNodeTypeExtSemaphoreSignal),
       __API(GraphNodeTypeExtSemaphoreWait),
       __API(GraphNodeTypeMemAlloc),
       __API(GraphNodeTypeMemFree))

typedef struct __API(KernelNodeParams) {
  void *func;
  dim3 gridDim, blockDim;
  unsigned sharedMemBytes;
  void **kernelParams;
  void **extra;
} __API(KernelNodeParams);

typedef struct __API(MemsetParams) {
  void *dst;
  size_t pitch;
  unsigned value, elementSize;
  size_t width, height;
} __API(MemsetParams);

typedef struct __API(HostNodeParams) {
  __API(HostFn_t) fn;
  void *userData;
} __API(HostNodeParams);

__ENUM(__API(MemAccessFlags),
       __API(MemAccessFlagsProtNone) = 0,
       __API(MemAccessFlagsProtRead) = 1,
       __API(MemAccessFlagsProtReadWrite) = 3)

typedef struct __API(MemAccessDesc) {
  __API(MemLocation) location;
  __API(MemAccessFlags) flags;
} __API(MemAccessDesc);

typedef struct __API(MemAllocNodeParams) {
  __API(MemPoolProps) poolProps;
  const __API(MemAccessDesc) *accessDescs;
  size_t accessDescCount, bytesize;
  void *dptr;
} __API(MemAllocNodeParams);

__ENUM(__API(GraphMemAttributeType),
       __API(GraphMemAttrUsedMemCurrent),
       __API(GraphMemAttrUsedMemHigh),
       __API(GraphMemAttrReservedMemCurrent),
       __API(GraphMemAttrReservedMemHigh))

__ENUM(__API(GraphInstantiateFlags),
       __API(GraphInstantiateFlagAutoFreeOnLaunch) = 1,
       __API(GraphInstantiateFlagUpload) = 2,
       __API(GraphInstantiateFlagDeviceLaunch) = 4,
       __API(GraphInstantiateFlagUseNodePriority) = 8)

__ENUM(__API(GraphExecUpdateResult),
       __API(GraphExecUpdateSuccess),
       __API(GraphExecUpdateError),
       __API(GraphExecUpdateErrorTopologyChanged),
       __API(GraphExecUpdateErrorNodeTypeChanged),
       __API(GraphExecUpdateErrorFunctionChanged),
       __API(GraphExecUpdateErrorParametersChanged),
       __API(GraphExecUpdateErrorNotSupported),
       __API(GraphExecUpdateErrorUnsupportedFunctionChange),
       __API(GraphExecUpdateErrorAttributesChanged))

typedef struct __API(GraphExecUpdateResultInfo) {
  __API(GraphExecUpdateResult) result;
  __API(GraphNode_t) errorNode, errorFromNode;
} __API(GraphExecUpdateResultInfo);

__ENUM(__API(StreamUpdateCaptureDependenciesFlags),
       __API(StreamAddCaptureDependencies),
       __API(StreamSetCaptureDependencies))
