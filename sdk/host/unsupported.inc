// The features of both APIs that Crosslane lacks; see types.inc and unsupported.h.

__CROSSLANE_MISSING_TYPES("conditional graph nodes",
    __API(GraphNodeParams), __API(GraphConditionalHandle))

__CROSSLANE_MISSING("conditional graph nodes",
    __API(GraphAddNode), __API(GraphConditionalHandleCreate))

__CROSSLANE_MISSING("cooperative launches on several devices",
    __API(LaunchCooperativeKernelMultiDevice))

__CROSSLANE_MISSING_TYPES("sharing between processes (IPC)",
    __API(IpcMemHandle_t), __API(IpcEventHandle_t))

__CROSSLANE_MISSING("sharing between processes (IPC)",
    __API(IpcGetMemHandle), __API(IpcOpenMemHandle), __API(IpcCloseMemHandle),
    __API(IpcGetEventHandle), __API(IpcOpenEventHandle), __API(MemPoolExportToShareableHandle),
    __API(MemPoolImportFromShareableHandle))

__CROSSLANE_MISSING("graphics interoperation",
    __API(ImportExternalMemory), __API(ImportExternalSemaphore))
