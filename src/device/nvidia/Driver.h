// The part of NVIDIA's driver API that we call. It is loaded as the program runs.
#pragma once

#include "runtime/Error.h"

#include <array>
#include <utility>

namespace crosslane::nvidia {

using ContextHandle = struct OpaqueContext *;
using StreamHandle = struct OpaqueStream *;
using EventHandle = struct OpaqueEvent *;
using ModuleHandle = struct OpaqueModule *;
using FunctionHandle = struct OpaqueFunction *;

/// A CUresult.
using Status = int;
constexpr Status success = 0;
constexpr Status notReady = 600;

Error errorOf(Status status, std::string_view call);

/// Null where the driver lacks it.
void *findEntryPoint(const char *name);

template <typename... Parameters> class EntryPoint {
public:
  explicit EntryPoint(const char *name)
      : name(name), function(reinterpret_cast<Status (*)(Parameters...)>(findEntryPoint(name))) {}

  Status attempt(Parameters... arguments) const { return function(arguments...); }

  /// Throws the Error for a failure.
  void operator()(Parameters... arguments) const { check(attempt(arguments...)); }

  /// For a query: the same, but gives false for work that has not ended.
  bool isDone(Parameters... arguments) const {
    const Status status = attempt(arguments...);
    return status != notReady && check(status);
  }

private:
  bool check(Status status) const {
    if (status != success) [[unlikely]]
      throw errorOf(status, name);
    return true;
  }

  const char *name;
  Status (*function)(Parameters...);
};

/// One end of CUDA_MEMCPY3D.
struct BoxEnd {
  enum Kind : uint8_t { Host = 1, Unified = 4 };

  std::array<size_t, 4> originAndLevel{};
  unsigned kind;
  const void *host;
  const void *device;
  std::array<void *, 2> arrayAndReserved{};
  size_t pitch;
  size_t rowsInSlice;
};

struct BoxCopy {
  BoxEnd from;
  BoxEnd to;
  size_t rowBytes;
  size_t rows;
  size_t slices;
};

using StreamCallback = void (*)(StreamHandle, Status, void *);

struct Driver {
  EntryPoint<unsigned> init{"cuInit"};
  EntryPoint<int *> version{"cuDriverGetVersion"};

  EntryPoint<int *> deviceCount{"cuDeviceGetCount"};
  EntryPoint<int *, int> device{"cuDeviceGet"};
  EntryPoint<char *, int, int> deviceName{"cuDeviceGetName"};
  EntryPoint<char *, int> deviceUuid{"cuDeviceGetUuid_v2"};
  EntryPoint<size_t *, int> deviceMemory{"cuDeviceTotalMem_v2"};
  EntryPoint<int *, int, int> deviceAttribute{"cuDeviceGetAttribute"};

  EntryPoint<ContextHandle *, int> retainPrimary{"cuDevicePrimaryCtxRetain"};
  EntryPoint<int> releasePrimary{"cuDevicePrimaryCtxRelease_v2"};
  EntryPoint<int> resetPrimary{"cuDevicePrimaryCtxReset_v2"};
  EntryPoint<ContextHandle *, unsigned, int> createContext{"cuCtxCreate_v2"};
  EntryPoint<ContextHandle> destroyContext{"cuCtxDestroy_v2"};
  EntryPoint<ContextHandle *> currentContext{"cuCtxGetCurrent"};
  EntryPoint<ContextHandle> pushContext{"cuCtxPushCurrent_v2"};
  EntryPoint<ContextHandle *> popContext{"cuCtxPopCurrent_v2"};
  EntryPoint<> synchronize{"cuCtxSynchronize"};
  EntryPoint<size_t *, int> limit{"cuCtxGetLimit"};
  EntryPoint<int, size_t> setLimit{"cuCtxSetLimit"};

  EntryPoint<void **, size_t> allocate{"cuMemAlloc_v2"};
  EntryPoint<void **, size_t, unsigned> allocatePinned{"cuMemHostAlloc"};
  EntryPoint<void **, size_t, unsigned> allocateManaged{"cuMemAllocManaged"};
  EntryPoint<void *> release{"cuMemFree_v2"};
  EntryPoint<void *> releasePinned{"cuMemFreeHost"};
  EntryPoint<void *, size_t, unsigned> registerMemory{"cuMemHostRegister_v2"};
  EntryPoint<void *> unregisterMemory{"cuMemHostUnregister"};
  EntryPoint<unsigned *, int, const void *> pointerAttribute{"cuPointerGetAttribute"};
  EntryPoint<size_t *, size_t *> memoryUsage{"cuMemGetInfo_v2"};

  EntryPoint<void *, const void *, size_t, StreamHandle> copy{"cuMemcpyAsync"};
  EntryPoint<const BoxCopy *, StreamHandle> copyBox{"cuMemcpy3DAsync_v2"};
  EntryPoint<void *, size_t, uint8_t, size_t, size_t, StreamHandle> fillBytes{"cuMemsetD2D8Async"};
  EntryPoint<void *, uint8_t, size_t, StreamHandle> fillLineOfBytes{"cuMemsetD8Async"};
  EntryPoint<void *, uint32_t, size_t, StreamHandle> fillLineOfWords{"cuMemsetD32Async"};
  EntryPoint<const void *, size_t, int, StreamHandle> prefetch{"cuMemPrefetchAsync"};

  EntryPoint<StreamHandle *, unsigned> createStream{"cuStreamCreate"};
  EntryPoint<StreamHandle> destroyStream{"cuStreamDestroy_v2"};
  EntryPoint<StreamHandle> queryStream{"cuStreamQuery"};
  EntryPoint<StreamHandle> awaitStream{"cuStreamSynchronize"};
  EntryPoint<StreamHandle, EventHandle, unsigned> holdStream{"cuStreamWaitEvent"};
  EntryPoint<StreamHandle, StreamCallback, void *, unsigned> addCallback{"cuStreamAddCallback"};

  EntryPoint<EventHandle *, unsigned> createEvent{"cuEventCreate"};
  EntryPoint<EventHandle, StreamHandle> record{"cuEventRecord"};
  EntryPoint<EventHandle> queryEvent{"cuEventQuery"};
  EntryPoint<EventHandle> awaitEvent{"cuEventSynchronize"};
  EntryPoint<float *, EventHandle, EventHandle> elapsed{"cuEventElapsedTime"};

  EntryPoint<ModuleHandle *, const void *, unsigned, const int *, void **> loadModule{
      "cuModuleLoadDataEx"};
  EntryPoint<ModuleHandle> unloadModule{"cuModuleUnload"};
  EntryPoint<FunctionHandle *, ModuleHandle, const char *> function{"cuModuleGetFunction"};
  EntryPoint<void **, size_t *, ModuleHandle, const char *> variable{"cuModuleGetGlobal_v2"};
  EntryPoint<int *, int, FunctionHandle> functionAttribute{"cuFuncGetAttribute"};
  EntryPoint<FunctionHandle, int, int> setFunctionAttribute{"cuFuncSetAttribute"};
  EntryPoint<int *, FunctionHandle, int, size_t> occupancy{
      "cuOccupancyMaxActiveBlocksPerMultiprocessor"};
  EntryPoint<FunctionHandle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
             StreamHandle, void **, void **>
      launch{"cuLaunchKernel"};
  EntryPoint<FunctionHandle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
             StreamHandle, void **>
      launchTogether{"cuLaunchCooperativeKernel"};
};

/// Loads and starts it on first use. Throws InvalidDevice, with the reason and the cure.
const Driver &driver();

} // namespace crosslane::nvidia
