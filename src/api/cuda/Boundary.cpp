#include "api/cuda/Boundary.h"

#include "runtime/Recorder.h"

#include <algorithm>
#include <array>
#include <new>
#include <string>
#include <utility>

namespace crosslane::cuda {
namespace {

// None has a destructor, so all outlive the program's static objects.
thread_local Call activeCall;
thread_local cudaError_t lastError = cudaSuccess;
thread_local bool isChevronLaunch = false;

constexpr auto faultCodes = std::to_array<std::pair<Fault, cudaError_t>>({
    {Fault::InvalidValue, cudaErrorInvalidValue},
    {Fault::InvalidLaunchShape, cudaErrorInvalidConfiguration},
    {Fault::LaunchOutOfResources, cudaErrorLaunchOutOfResources},
    {Fault::InvalidDevice, cudaErrorInvalidDevice},
    {Fault::InvalidHandle, cudaErrorInvalidResourceHandle},
    {Fault::InvalidSetting, cudaErrorInitializationError},
    {Fault::OutOfMemory, cudaErrorMemoryAllocation},
    {Fault::AlreadyRegistered, cudaErrorHostMemoryAlreadyRegistered},
    {Fault::NotRegistered, cudaErrorHostMemoryNotRegistered},
    {Fault::InvalidImage, cudaErrorInvalidKernelImage},
    {Fault::KernelNotFound, cudaErrorInvalidDeviceFunction},
    {Fault::SymbolNotFound, cudaErrorInvalidSymbol},
    {Fault::CompileFailed, cudaErrorNoKernelImageForDevice},
    {Fault::Unsupported, cudaErrorNotSupported},
    {Fault::NotPermitted, cudaErrorNotPermitted},
    {Fault::Forked, cudaErrorInitializationError},
    {Fault::System, cudaErrorOperatingSystem},
    {Fault::IllegalAddress, cudaErrorIllegalAddress},
    {Fault::MisalignedAddress, cudaErrorMisalignedAddress},
    {Fault::IllegalInstruction, cudaErrorIllegalInstruction},
    {Fault::StackOverflow, cudaErrorIllegalAddress},
    {Fault::AssertFailed, cudaErrorAssert},
    {Fault::Trapped, cudaErrorLaunchFailure},
    {Fault::Deadlocked, cudaErrorLaunchTimeout},
});

/// The codes that we give and HIP lacks. All others have one value in both APIs.
constexpr auto nearestHipCodes = std::to_array<std::pair<cudaError_t, hipError_t>>({
    {cudaErrorMisalignedAddress, hipErrorIllegalAddress},
    {cudaErrorIllegalInstruction, hipErrorLaunchFailure},
    {cudaErrorNotPermitted, hipErrorIllegalState},
});

template <typename Key, typename Value, size_t Rows>
Value lookUp(const std::array<std::pair<Key, Value>, Rows> &table, Key key, Value otherwise) {
  const auto row = std::ranges::find(table, key, &std::pair<Key, Value>::first);
  return row == table.end() ? otherwise : row->second;
}

/// Tells the checker, if there is one.
cudaError_t failWith(cudaError_t code, FailedCall call) {
  Monitor *monitor = activeMonitor();
  if (!monitor || code == cudaErrorNotReady)
    return code;
  call.name = isChevronLaunch ? "the launch" : activeCall.name;
  call.error = calledAsHip() ? hipGetErrorName(toHipError(code)) : cudaGetErrorName(code);
  call.returnsError = !isChevronLaunch;
  call.matters = isChevronLaunch || (call.fault && isSticky(*call.fault)) ||
                 std::ranges::any_of(
                     std::array{"Launch", "Memcpy", "Memset", "lloc", "Free", "Wait"},
                     [&](const char *part) { return call.name.find(part) != std::string::npos; });
  monitor->callFailed(call);
  return code;
}

cudaError_t readLastError() {
  if (Monitor *monitor = activeMonitor())
    monitor->errorWasRead();
  return lastError;
}

cudaError_t outcomeOf(void (*run)(void *), void *body) {
  try {
    run(body);
    return cudaSuccess;
  } catch (const Refusal &refusal) {
    return failWith(refusal.code(), {.reason = refusal.cause, .memory = refusal.memory});
  } catch (const Error &error) {
    return failWith(toCudaError(error.fault()), {.reason = error.what(), .fault = error.fault()});
  } catch (const std::bad_alloc &) {
    return cudaErrorMemoryAllocation;
  } catch (const std::exception &unexpected) {
    reportError(std::string(activeCall.name) + ": " + unexpected.what());
    return cudaErrorUnknown;
  }
}

} // namespace

void expectChevronLaunch() { isChevronLaunch = true; }

const Call &currentCall() { return activeCall; }

void refuseUnsupported(std::string_view feature) {
  failLoudly(Fault::Unsupported, std::string(activeCall.name) + ": Crosslane does not support " +
                                     std::string(feature) + " yet");
}

cudaError_t toCudaError(Fault fault) { return lookUp(faultCodes, fault, cudaErrorUnknown); }

hipError_t toHipError(cudaError_t code) {
  return lookUp(nearestHipCodes, code, static_cast<hipError_t>(code));
}

cudaError_t runAtBoundary(const Call &call, void (*run)(void *), void *body) {
  const ThreadSpan span(spans::Activity::Call, call.name);
  const Call outer = std::exchange(activeCall, call);
  const cudaError_t code = outcomeOf(run, body);
  activeCall = outer;
  isChevronLaunch = false;
  if (code != cudaSuccess && code != cudaErrorNotReady)
    lastError = code;
  return code;
}

extern "C" cudaError_t cudaPeekAtLastError() { return readLastError(); }
extern "C" cudaError_t cudaGetLastError() {
  const cudaError_t code = readLastError();
  lastError = cudaSuccess;
  return code;
}
extern "C" hipError_t hipPeekAtLastError() { return toHipError(cudaPeekAtLastError()); }
extern "C" hipError_t hipGetLastError() { return toHipError(cudaGetLastError()); }

} // namespace crosslane::cuda
