// The calls that the runtime has under another name, with the same parameters.
#include "api/driver/Driver.h"

namespace crosslane::driver {

void onDriverGetVersion(int *version) { forward(runtime::cudaDriverGetVersion, version); }
void onProfilerStart() { forward(runtime::cudaProfilerStart); }
void onProfilerStop() { forward(runtime::cudaProfilerStop); }
void onDeviceGetCount(int *count) { forward(runtime::cudaGetDeviceCount, count); }
void onDeviceGet(CUdevice *device, int ordinal) { forward(hipDeviceGet, device, ordinal); }
void onDeviceGetName(char *name, int length, CUdevice device) {
  forward(hipDeviceGetName, name, length, device);
}
void onDeviceGetUuid(CUuuid *uuid, CUdevice device) { forward(hipDeviceGetUuid, uuid, device); }
void onDeviceTotalMem(size_t *bytes, CUdevice device) { forward(hipDeviceTotalMem, bytes, device); }
void onDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device) {
  forward(runtime::cudaDeviceGetAttribute, value, attribute, device);
}
void onDeviceGetPCIBusId(char *text, int length, CUdevice device) {
  forward(runtime::cudaDeviceGetPCIBusId, text, length, device);
}
void onDeviceGetByPCIBusId(CUdevice *device, const char *text) {
  forward(runtime::cudaDeviceGetByPCIBusId, device, text);
}
void onDeviceCanAccessPeer(int *canAccess, CUdevice device, CUdevice peer) {
  forward(runtime::cudaDeviceCanAccessPeer, canAccess, device, peer);
}
void onCtxGetDevice(CUdevice *device) { forward(runtime::cudaGetDevice, device); }
void onCtxSynchronize() { forward(runtime::cudaDeviceSynchronize); }
void onCtxGetLimit(size_t *value, CUlimit limit) {
  forward(runtime::cudaDeviceGetLimit, value, limit);
}
void onCtxSetLimit(CUlimit limit, size_t value) {
  forward(runtime::cudaDeviceSetLimit, limit, value);
}
void onCtxGetCacheConfig(CUfunc_cache *config) {
  forward(runtime::cudaDeviceGetCacheConfig, config);
}
void onCtxSetCacheConfig(CUfunc_cache config) {
  forward(runtime::cudaDeviceSetCacheConfig, config);
}
void onCtxGetSharedMemConfig(CUsharedconfig *config) {
  forward(runtime::cudaDeviceGetSharedMemConfig, config);
}
void onCtxSetSharedMemConfig(CUsharedconfig config) {
  forward(runtime::cudaDeviceSetSharedMemConfig, config);
}
void onCtxGetStreamPriorityRange(int *least, int *greatest) {
  forward(runtime::cudaDeviceGetStreamPriorityRange, least, greatest);
}
void onModuleLoad(CUmodule *module, const char *path) { forward(hipModuleLoad, module, path); }
void onModuleLoadData(CUmodule *module, const void *image) {
  forward(hipModuleLoadData, module, image);
}
void onModuleLoadFatBinary(CUmodule *module, const void *image) {
  forward(hipModuleLoadData, module, image);
}
void onModuleUnload(CUmodule module) { forward(hipModuleUnload, module); }
void onModuleGetFunction(CUfunction *function, CUmodule module, const char *name) {
  forward(hipModuleGetFunction, function, module, name);
}
void onModuleGetGlobal(CUdeviceptr *address, size_t *bytes, CUmodule module, const char *name) {
  forward(hipModuleGetGlobal, address, bytes, module, name);
}
void onLibraryUnload(CUlibrary library) { forward(hipModuleUnload, library); }
void onLibraryGetKernel(CUkernel *kernel, CUlibrary library, const char *name) {
  forward(hipModuleGetFunction, kernel, library, name);
}
void onLibraryGetGlobal(CUdeviceptr *address, size_t *bytes, CUlibrary library, const char *name) {
  forward(hipModuleGetGlobal, address, bytes, library, name);
}
void onLibraryGetManaged(CUdeviceptr *address, size_t *bytes, CUlibrary library, const char *name) {
  forward(hipModuleGetGlobal, address, bytes, library, name);
}
void onKernelGetName(const char **name, CUkernel kernel) {
  forward(runtime::cudaFuncGetName, name, kernel);
}
void onKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel kernel,
                          CUdevice /*device*/) {
  forward(hipFuncGetAttribute, value, attribute, kernel);
}
void onLaunchKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                    unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedBytes,
                    CUstream stream, void **args, void **extra) {
  forward(hipModuleLaunchKernel, function, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes,
          stream, args, extra);
}
void onLaunchCooperativeKernel(CUfunction function, unsigned gridX, unsigned gridY, unsigned gridZ,
                               unsigned blockX, unsigned blockY, unsigned blockZ,
                               unsigned sharedBytes, CUstream stream, void **args) {
  forward(hipModuleLaunchCooperativeKernel, function, gridX, gridY, gridZ, blockX, blockY, blockZ,
          sharedBytes, stream, args);
}
void onFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function) {
  forward(hipFuncGetAttribute, value, attribute, function);
}
void onFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
  forward(runtime::cudaFuncSetAttribute, function, attribute, value);
}
void onFuncSetCacheConfig(CUfunction function, CUfunc_cache config) {
  forward(runtime::cudaFuncSetCacheConfig, function, config);
}
void onFuncSetSharedMemConfig(CUfunction function, CUsharedconfig config) {
  forward(runtime::cudaFuncSetSharedMemConfig, function, config);
}
void onOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads,
                                                 size_t sharedBytes) {
  forward(hipModuleOccupancyMaxActiveBlocksPerMultiprocessor, blocks, function, threads,
          sharedBytes);
}
void onMemGetInfo(size_t *freeBytes, size_t *totalBytes) {
  forward(runtime::cudaMemGetInfo, freeBytes, totalBytes);
}
void onMemAllocAsync(CUdeviceptr *address, size_t bytes, CUstream stream) {
  forward(runtime::cudaMallocAsync, address, bytes, stream);
}
void onDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device) {
  forward(runtime::cudaDeviceGetDefaultMemPool, pool, device);
}
void onMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *props) {
  forward(runtime::cudaMemPoolCreate, pool, props);
}
void onMemPoolDestroy(CUmemoryPool pool) { forward(runtime::cudaMemPoolDestroy, pool); }
void onMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
  forward(runtime::cudaMemPoolGetAttribute, pool, attribute, value);
}
void onMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value) {
  forward(runtime::cudaMemPoolSetAttribute, pool, attribute, value);
}
void onMemPoolTrimTo(CUmemoryPool pool, size_t bytes) {
  forward(runtime::cudaMemPoolTrimTo, pool, bytes);
}
void onMemAllocFromPoolAsync(CUdeviceptr *address, size_t bytes, CUmemoryPool pool,
                             CUstream stream) {
  forward(runtime::cudaMallocFromPoolAsync, address, bytes, pool, stream);
}
void onMemGetAddressRange(CUdeviceptr *base, size_t *bytes, CUdeviceptr address) {
  forward(hipMemGetAddressRange, base, bytes, address);
}
void onMemAllocHost(void **pointer, size_t bytes) {
  forward(runtime::cudaMallocHost, pointer, bytes);
}
void onMemHostAlloc(void **pointer, size_t bytes, unsigned flags) {
  forward(runtime::cudaHostAlloc, pointer, bytes, flags);
}
void onMemFreeHost(void *pointer) { forward(runtime::cudaFreeHost, pointer); }
void onMemHostGetDevicePointer(CUdeviceptr *address, void *pointer, unsigned flags) {
  forward(runtime::cudaHostGetDevicePointer, address, pointer, flags);
}
void onMemHostGetFlags(unsigned *flags, void *pointer) {
  forward(runtime::cudaHostGetFlags, flags, pointer);
}
void onMemHostRegister(void *pointer, size_t bytes, unsigned flags) {
  forward(runtime::cudaHostRegister, pointer, bytes, flags);
}
void onMemHostUnregister(void *pointer) { forward(runtime::cudaHostUnregister, pointer); }
void onMemPrefetchAsync(CUdeviceptr address, size_t bytes, CUdevice device, CUstream stream) {
  forward(runtime::cudaMemPrefetchAsync, address, bytes, device, stream);
}
void onMemAdvise(CUdeviceptr address, size_t bytes, CUmem_advise advice, CUdevice device) {
  forward(runtime::cudaMemAdvise, address, bytes, advice, device);
}
void onStreamAttachMemAsync(CUstream stream, CUdeviceptr address, size_t bytes, unsigned flags) {
  forward(runtime::cudaStreamAttachMemAsync, stream, address, bytes, flags);
}
void onArrayDestroy(CUarray array) { forward(runtime::cudaFreeArray, array); }
void onTexObjectDestroy(CUtexObject object) { forward(runtime::cudaDestroyTextureObject, object); }
void onSurfObjectDestroy(CUsurfObject object) {
  forward(runtime::cudaDestroySurfaceObject, object);
}
void onStreamCreate(CUstream *stream, unsigned flags) {
  forward(runtime::cudaStreamCreateWithFlags, stream, flags);
}
void onStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority) {
  forward(runtime::cudaStreamCreateWithPriority, stream, flags, priority);
}
void onStreamDestroy(CUstream stream) { forward(runtime::cudaStreamDestroy, stream); }
void onStreamGetFlags(CUstream stream, unsigned *flags) {
  forward(runtime::cudaStreamGetFlags, stream, flags);
}
void onStreamGetPriority(CUstream stream, int *priority) {
  forward(runtime::cudaStreamGetPriority, stream, priority);
}
void onStreamGetId(CUstream stream, unsigned long long *id) {
  forward(runtime::cudaStreamGetId, stream, id);
}
void onStreamGetDevice(CUstream stream, CUdevice *device) {
  forward(runtime::cudaStreamGetDevice, stream, device);
}
void onStreamQuery(CUstream stream) { forward(runtime::cudaStreamQuery, stream); }
void onStreamSynchronize(CUstream stream) { forward(runtime::cudaStreamSynchronize, stream); }
void onStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  forward(runtime::cudaStreamWaitEvent, stream, event, flags);
}
void onStreamAddCallback(CUstream stream, CUstreamCallback callback, void *data, unsigned flags) {
  forward(runtime::cudaStreamAddCallback, stream, callback, data, flags);
}
void onLaunchHostFunc(CUstream stream, CUhostFn function, void *data) {
  forward(runtime::cudaLaunchHostFunc, stream, function, data);
}
void onEventCreate(CUevent *event, unsigned flags) {
  forward(runtime::cudaEventCreateWithFlags, event, flags);
}
void onEventDestroy(CUevent event) { forward(runtime::cudaEventDestroy, event); }
void onEventRecord(CUevent event, CUstream stream) {
  forward(runtime::cudaEventRecord, event, stream);
}
void onEventQuery(CUevent event) { forward(runtime::cudaEventQuery, event); }
void onEventSynchronize(CUevent event) { forward(runtime::cudaEventSynchronize, event); }
void onEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
  forward(runtime::cudaEventElapsedTime, milliseconds, start, end);
}
void onStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
  forward(runtime::cudaStreamBeginCapture, stream, mode);
}
void onStreamEndCapture(CUstream stream, CUgraph *graph) {
  forward(runtime::cudaStreamEndCapture, stream, graph);
}
void onStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) {
  forward(runtime::cudaStreamIsCapturing, stream, status);
}
void onGraphInstantiateWithFlags(CUgraphExec *exec, CUgraph graph, unsigned long long flags) {
  forward(runtime::cudaGraphInstantiateWithFlags, exec, graph, flags);
}
void onGraphLaunch(CUgraphExec exec, CUstream stream) {
  forward(runtime::cudaGraphLaunch, exec, stream);
}
void onGraphExecDestroy(CUgraphExec exec) { forward(runtime::cudaGraphExecDestroy, exec); }
void onGraphDestroy(CUgraph graph) { forward(runtime::cudaGraphDestroy, graph); }

} // namespace crosslane::driver
