// Devices and contexts. A context only chooses the runtime's device, so those of one device share
// its memory, streams and faults.
#include "api/driver/Driver.h"

#include <map>
#include <mutex>
#include <set>
#include <vector>

namespace crosslane::driver {
namespace {

struct Context {
  CUdevice device = 0;
  unsigned flags = 0;
  bool isPrimary = false;
  unsigned users = 0;
  std::set<CUdeviceptr> allocations;
};

struct Contexts {
  std::mutex mutex;
  std::map<CUcontext, Context> live;
  uintptr_t nextHandle = 0x5d00'0000'0000'0000;
};

Contexts &contexts() {
  static auto &all = *new Contexts;
  return all;
}

/// It has no destructor, since programs use the API in their own.
std::vector<CUcontext> &stack() {
  thread_local auto &own = *new std::vector<CUcontext>;
  return own;
}

CUcontext current() { return stack().empty() ? nullptr : stack().back(); }

decltype(auto) with(CUcontext handle, auto body) {
  const std::scoped_lock lock(contexts().mutex);
  const auto found = contexts().live.find(handle);
  require(found != contexts().live.end(), CUDA_ERROR_INVALID_CONTEXT);
  return body(found->second);
}

CUdevice deviceOf(CUcontext handle) {
  return with(handle, [](const Context &context) { return context.device; });
}

CUcontext add(Context context) {
  auto *handle = reinterpret_cast<CUcontext>(contexts().nextHandle++);
  contexts().live.emplace(handle, std::move(context));
  return handle;
}

CUcontext primaryOf(CUdevice device) {
  onDeviceGet(&device, device);
  const std::scoped_lock lock(contexts().mutex);
  for (const auto &[handle, context] : contexts().live)
    if (context.isPrimary && context.device == device)
      return handle;
  return add({.device = device, .isPrimary = true});
}

void followStack() {
  const std::scoped_lock lock(contexts().mutex);
  if (const auto found = contexts().live.find(current()); found != contexts().live.end())
    check(cudaSetDevice(found->second.device));
}

} // namespace

void noteAllocation(CUdeviceptr address) {
  const std::scoped_lock lock(contexts().mutex);
  if (const auto found = contexts().live.find(current());
      found != contexts().live.end() && !found->second.isPrimary)
    found->second.allocations.insert(address);
}

void forgetAllocation(CUdeviceptr address) {
  const std::scoped_lock lock(contexts().mutex);
  for (auto &[handle, context] : contexts().live)
    context.allocations.erase(address);
}

void onInit(unsigned flags) { check(hipInit(flags)); }

void onDeviceComputeCapability(int *high, int *low, CUdevice device) {
  onDeviceGetAttribute(high, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device);
  onDeviceGetAttribute(low, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device);
}

void onStreamGetCtx(CUstream stream, CUcontext *context) {
  CUdevice device = 0;
  onStreamGetDevice(stream, &device);
  required(context) =
      current() != nullptr && deviceOf(current()) == device ? current() : primaryOf(device);
}

void onStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green) {
  onStreamGetCtx(stream, context);
  if (green != nullptr)
    *green = nullptr;
}

void onDevicePrimaryCtxRetain(CUcontext *context, CUdevice device) {
  with(required(context) = primaryOf(device), [](Context &primary) { ++primary.users; });
}

// The runtime may be using it too, so nothing is freed.
void onDevicePrimaryCtxRelease(CUdevice device) {
  with(primaryOf(device), [](Context &primary) {
    require(primary.users != 0, CUDA_ERROR_INVALID_CONTEXT);
    --primary.users;
  });
}

void onDevicePrimaryCtxReset(CUdevice device) {
  int previous = 0;
  check(cudaGetDevice(&previous));
  check(cudaSetDevice(device));
  check(cudaDeviceReset());
  check(cudaSetDevice(previous));
}

void onDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
  with(primaryOf(device), [&](Context &primary) { primary.flags = flags; });
}

void onDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *isActive) {
  with(primaryOf(device), [&](const Context &primary) {
    required(flags) = primary.flags;
    required(isActive) = primary.users != 0 ? 1 : 0;
  });
}

void onCtxCreate(CUcontext *context, unsigned flags, CUdevice device) {
  onDeviceGet(&device, device);
  require(flags <= CU_CTX_FLAGS_MASK);
  {
    const std::scoped_lock lock(contexts().mutex);
    required(context) = add({.device = device, .flags = flags, .users = 1});
  }
  onCtxPushCurrent(*context);
}

void onCtxCreate_v4(CUcontext *context, CUctxCreateParams *params, unsigned flags,
                    CUdevice device) {
  if (params != nullptr && (params->numExecAffinityParams != 0 || params->cigParams != nullptr))
    refuseUnsupported("contexts on a part of a GPU");
  onCtxCreate(context, flags, device);
}

void onCtxDestroy(CUcontext context) {
  const std::set<CUdeviceptr> left = with(context, [&](Context &own) {
    require(!own.isPrimary, CUDA_ERROR_INVALID_CONTEXT);
    return contexts().live.extract(context).mapped().allocations;
  });
  // After a fault they cannot be freed, and the context still ends.
  cudaDeviceSynchronize();
  for (const CUdeviceptr address : left)
    cudaFree(convert<void *>(address));
  if (current() == context)
    onCtxPopCurrent(nullptr);
}

void onCtxAttach(CUcontext *context, unsigned flags) {
  require(flags == 0);
  with(required(context) = current(), [](Context &own) { ++own.users; });
}

void onCtxDetach(CUcontext context) {
  if (with(context, [](Context &own) { return --own.users == 0; }))
    onCtxDestroy(context);
}

void onCtxPushCurrent(CUcontext context) {
  check(cudaSetDevice(deviceOf(context)));
  stack().push_back(context);
}

void onCtxPopCurrent(CUcontext *context) {
  require(!stack().empty(), CUDA_ERROR_INVALID_CONTEXT);
  if (context != nullptr)
    *context = current();
  stack().pop_back();
  followStack();
}

void onCtxSetCurrent(CUcontext context) {
  if (context != nullptr)
    deviceOf(context);
  if (!stack().empty())
    onCtxPopCurrent(nullptr);
  if (context != nullptr)
    onCtxPushCurrent(context);
}

void onCtxGetCurrent(CUcontext *context) { required(context) = current(); }

void onCtxGetFlags(unsigned *flags) {
  required(flags) = with(current(), [](const Context &own) { return own.flags; });
}

void onCtxGetApiVersion(CUcontext context, unsigned *version) {
  constexpr unsigned lastChangeOfAbi = 3020;
  deviceOf(context != nullptr ? context : current());
  required(version) = lastChangeOfAbi;
}

} // namespace crosslane::driver
