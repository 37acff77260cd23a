// The features of both APIs that Crosslane lacks; see types.inc and unsupported.h.

// A program may hold these handles, as long as it makes none.
typedef unsigned long long __API(TextureObject_t), __API(SurfaceObject_t);
typedef struct CUgraph_st *__API(Graph_t);
typedef struct CUgraphExec_st *__API(GraphExec_t);
typedef struct CUgraphNode_st *__API(GraphNode_t);

__CROSSLANE_MISSING_TYPES("textures",
    __API(ChannelFormatDesc), __API(ResourceDesc), __API(ResourceViewDesc), __API(TextureDesc),
    __API(MipmappedArray_t))

__CROSSLANE_MISSING("textures",
    __API(CreateChannelDesc), __API(GetChannelDesc), __API(CreateTextureObject),
    __API(DestroyTextureObject), __API(BindTexture), __API(BindTexture2D),
    __API(BindTextureToArray), __API(UnbindTexture), __API(MallocArray), __API(Malloc3DArray),
    __API(MallocMipmappedArray), __API(FreeArray), __API(MemcpyToArray), __API(MemcpyFromArray),
    __API(Memcpy2DToArray), __API(Memcpy2DToArrayAsync), __API(Memcpy2DFromArray),
    __API(ReadModeElementType), __API(ReadModeNormalizedFloat))

__CROSSLANE_MISSING("surfaces",
    __API(CreateSurfaceObject), __API(DestroySurfaceObject), __API(BindSurfaceToArray))

__CROSSLANE_MISSING_TYPES("graphs",
    __API(KernelNodeParams), __API(MemsetParams), __API(HostNodeParams), __API(GraphNodeParams),
    __API(MemAllocNodeParams))

__CROSSLANE_MISSING("graphs",
    __API(StreamBeginCapture), __API(StreamEndCapture), __API(StreamGetCaptureInfo),
    __API(GraphCreate), __API(GraphClone), __API(GraphDestroy), __API(GraphInstantiate),
    __API(GraphInstantiateWithFlags), __API(GraphUpload), __API(GraphLaunch),
    __API(GraphExecUpdate), __API(GraphExecDestroy), __API(GraphGetNodes), __API(GraphAddNode),
    __API(GraphAddKernelNode), __API(GraphAddMemcpyNode), __API(GraphAddMemsetNode),
    __API(GraphAddHostNode), __API(GraphAddEmptyNode), __API(GraphAddDependencies),
    __API(GraphExecKernelNodeSetParams))

__CROSSLANE_MISSING("cooperative launches on several devices",
    __API(LaunchCooperativeKernelMultiDevice))

__CROSSLANE_MISSING_TYPES("sharing between processes (IPC)",
    __API(IpcMemHandle_t), __API(IpcEventHandle_t))

__CROSSLANE_MISSING("sharing between processes (IPC)",
    __API(IpcGetMemHandle), __API(IpcOpenMemHandle), __API(IpcCloseMemHandle),
    __API(IpcGetEventHandle), __API(IpcOpenEventHandle), __API(MemPoolExportToShareableHandle),
    __API(MemPoolImportFromShareableHandle))

__CROSSLANE_MISSING("graphics interoperation",
    __API(GraphicsMapResources), __API(GraphicsUnmapResources), __API(GraphicsUnregisterResource),
    __API(GraphicsResourceGetMappedPointer), __API(ImportExternalMemory),
    __API(ImportExternalSemaphore))
