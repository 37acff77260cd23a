#include "api/cuda/Streams.h"

#include "api/cuda/Devices.h"
#include "api/cuda/HandleTable.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/graphs/Capture.h"

#include <algorithm>
#include <pthread.h>
#include <thread>

namespace crosslane::cuda {
namespace {

struct Stream {
  std::shared_ptr<Queue> queue;
  unsigned flags = cudaStreamDefault;
  int priority = 0;
  int ordinal = currentOrdinal;
  uint64_t id = newHandleNumber();
  bool isLegacy = false;

  // Hints to a GPU, kept for reading back.
  std::mutex hintsMutex;
  cudaAccessPolicyWindow window{};
  cudaSynchronizationPolicy policy = cudaSyncPolicyAuto;
};

using StreamTable = HandleTable<cudaStream_t, Stream, cudaErrorInvalidResourceHandle>;

StreamTable &streams() { return immortal<StreamTable>(); }

struct PriorityRange {
  int least;
  int greatest;
};

PriorityRange priorityRange() {
  return calledAsHip() ? PriorityRange{1, -1} : PriorityRange{0, -5};
}

std::shared_ptr<Stream> makeStream(unsigned flags, int priority) {
  const QueueOrder order =
      flags == cudaStreamNonBlocking ? QueueOrder::Independent : QueueOrder::WithDefaultQueue;
  return std::make_shared<Stream>(usableDevice().createQueue(order), flags, priority);
}

struct LegacyStreams {
  LegacyStreams() {
    for (int ordinal = 0; ordinal < deviceCount(); ++ordinal) {
      const OnDevice scope(ordinal);
      // The device owns its default queue.
      streams[ordinal] = std::make_shared<Stream>(
          std::shared_ptr<Queue>(&deviceAt(ordinal).defaultQueue(), [](Queue * /*queue*/) {}));
      streams[ordinal]->isLegacy = true;
    }
  }

  ForEachDevice<std::shared_ptr<Stream>> streams;
};

/// A key, since a thread_local object would be gone before the program's static destructors run.
pthread_key_t perThreadStreamKey() {
  static const auto keys = [] {
    ForEachDevice<pthread_key_t> made{};
    const auto onThreadEnd = [](void *handle) {
      streams().discard(static_cast<cudaStream_t>(handle));
    };
    for (int ordinal = 0; ordinal < deviceCount(); ++ordinal)
      check(pthread_key_create(&made[ordinal], onThreadEnd) == 0, cudaErrorOperatingSystem);
    return made;
  }();
  return keys[currentOrdinal];
}

std::shared_ptr<Stream> perThreadStream() {
  const pthread_key_t key = perThreadStreamKey();
  std::shared_ptr<Stream> stream =
      streams().find(static_cast<cudaStream_t>(pthread_getspecific(key)));
  if (stream == nullptr) {
    stream = makeStream(cudaStreamDefault, 0);
    pthread_setspecific(key, streams().add(stream));
  }
  return stream;
}

std::shared_ptr<Stream> findStream(cudaStream_t handle) {
  usableDevice();
  if (handle == nullptr)
    handle = currentCall().defaultStream == DefaultStream::PerThread ? cudaStreamPerThread
                                                                     : cudaStreamLegacy;
  if (handle == cudaStreamLegacy)
    return immortal<LegacyStreams>().streams[currentOrdinal];
  return handle == cudaStreamPerThread ? perThreadStream() : streams().get(handle);
}

std::shared_ptr<Queue> queueForWork(const Stream &stream) {
  if (stream.isLegacy)
    refuseIfCapturing(/*isLegacyStream=*/true);
  return standInFor(stream.queue);
}

} // namespace

std::shared_ptr<Queue> queueOf(cudaStream_t stream) { return queueForWork(*findStream(stream)); }

std::shared_ptr<Queue> ownQueueOf(cudaStream_t stream) { return findStream(stream)->queue; }

int ordinalOf(cudaStream_t stream) { return findStream(stream)->ordinal; }

std::shared_ptr<Queue> queueOn(int ordinal, cudaStream_t stream) {
  const std::shared_ptr<Stream> found = findStream(stream);
  if (found->ordinal != ordinal)
    throw Refusal(cudaErrorInvalidResourceHandle, "the stream belongs to another device");
  return queueForWork(*found);
}

void refuseAsNotReady() {
  // The caller is likely to ask again at once, on a core that the kernel could use.
  std::this_thread::yield();
  throw Refusal(cudaErrorNotReady);
}

void resetStreams() { streams().clear(currentOrdinal); }

void onStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority) {
  check(stream != nullptr);
  checkFlags(flags, cudaStreamNonBlocking);
  const PriorityRange range = priorityRange();
  *stream = streams().add(makeStream(flags, std::clamp(priority, range.greatest, range.least)));
}

void onStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  onStreamCreateWithPriority(stream, flags, 0);
}

void onStreamCreate(cudaStream_t *stream) { onStreamCreateWithFlags(stream, cudaStreamDefault); }

void onDeviceGetStreamPriorityRange(int *least, int *greatest) {
  usableDevice();
  setIfGiven(least, priorityRange().least);
  setIfGiven(greatest, priorityRange().greatest);
}

void onStreamDestroy(cudaStream_t stream) {
  usableDevice();
  streams().destroy(stream);
}

void onStreamSynchronize(cudaStream_t stream) { queueOf(stream)->synchronize(); }

void onStreamQuery(cudaStream_t stream) {
  if (!queueOf(stream)->isIdle())
    refuseAsNotReady();
}

void onStreamGetFlags(cudaStream_t stream, unsigned *flags) {
  required(flags) = findStream(stream)->flags;
}

void onStreamGetPriority(cudaStream_t stream, int *priority) {
  required(priority) = findStream(stream)->priority;
}

void onStreamGetId(cudaStream_t stream, unsigned long long *id) {
  required(id) = findStream(stream)->id;
}

void onStreamGetDevice(cudaStream_t stream, int *device) { required(device) = ordinalOf(stream); }

void onStreamGetAttribute(cudaStream_t stream, cudaStreamAttrID attr, cudaStreamAttrValue *value) {
  const std::shared_ptr<Stream> found = findStream(stream);
  const std::scoped_lock lock(found->hintsMutex);
  if (attr == cudaStreamAttributeAccessPolicyWindow) {
    required(value).accessPolicyWindow = found->window;
  } else if (attr == cudaStreamAttributeSynchronizationPolicy) {
    required(value).syncPolicy = found->policy;
  } else {
    check(attr == cudaStreamAttributePriority);
    required(value).priority = found->priority;
  }
}

void onStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID attr,
                          const cudaStreamAttrValue *value) {
  const std::shared_ptr<Stream> found = findStream(stream);
  const std::scoped_lock lock(found->hintsMutex);
  if (attr == cudaStreamAttributeAccessPolicyWindow) {
    found->window = required(value).accessPolicyWindow;
  } else {
    check(attr == cudaStreamAttributeSynchronizationPolicy);
    checkRange(required(value).syncPolicy, cudaSyncPolicyAuto, cudaSyncPolicyBlockingSync);
    found->policy = value->syncPolicy;
  }
}

void onStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void *userData,
                         unsigned flags) {
  check(callback != nullptr && flags == 0);
  queueOf(stream)->call([=, isHip = calledAsHip()](std::optional<Fault> fault) {
    const cudaError_t status = fault ? toCudaError(*fault) : cudaSuccess;
    callback(stream, isHip ? static_cast<cudaError_t>(toHipError(status)) : status, userData);
  });
}

void onLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *userData) {
  check(function != nullptr);
  if (const auto capture = captureOf(stream))
    return capture->add(cudaHostNodeParams{function, userData});
  queueOf(stream)->call([=](std::optional<Fault> fault) {
    if (!fault)
      function(userData);
  });
}

} // namespace crosslane::cuda
