#include "api/cuda/graphs/Capture.h"

#include "api/cuda/HandleTable.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/Streams.h"

#include <map>
#include <thread>
#include <unordered_set>

namespace crosslane::cuda {

struct Capture {
  const std::shared_ptr<Queue> origin;
  const cudaStreamCaptureMode mode;
  const int ordinal = currentOrdinal;
  const std::thread::id thread = std::this_thread::get_id();
  const uint64_t id = newHandleNumber();
  const std::shared_ptr<Graph> graph = std::make_shared<Graph>();
  cudaGraph_t handle = publish(graph);
  bool isInvalid = false;
  bool hasEnded = false;
};

namespace {

struct Captures {
  /// Guards all captures and their queues.
  std::recursive_mutex mutex;
  std::map<std::shared_ptr<Queue>, std::shared_ptr<CapturingQueue>> standIns;
  std::atomic<size_t> count = 0;
};

Captures &captures() { return immortal<Captures>(); }

auto lockCaptures() { return std::unique_lock(captures().mutex); }

class CapturedEvent final : public Event {
public:
  explicit CapturedEvent(const CapturingQueue &queue)
      : capture(queue.capture), frontier(queue.frontier) {}

  bool isDone() override { throw Refusal(cudaErrorCapturedEvent); }
  void wait() override { throw Refusal(cudaErrorCapturedEvent); }
  [[nodiscard]] std::chrono::nanoseconds timeSince(const Event & /*start*/) const override {
    throw Refusal(cudaErrorCapturedEvent);
  }

  const std::shared_ptr<Capture> capture;
  const std::vector<cudaGraphNode_t> frontier;
};

void enlist(cudaStream_t stream, std::shared_ptr<Capture> capture) {
  unsigned flags = 0;
  onStreamGetFlags(stream, &flags);
  captures().standIns[ownQueueOf(stream)] =
      std::make_shared<CapturingQueue>(std::move(capture), flags != cudaStreamNonBlocking);
  captures().count = captures().standIns.size();
}

void endWhere(auto isEnded) {
  std::erase_if(captures().standIns, [&](const auto &each) {
    Capture &capture = *each.second->capture;
    return capture.hasEnded |= isEnded(capture);
  });
  captures().count = captures().standIns.size();
}

/// Whether the stream comes after all the work of the capture's other streams.
bool hasJoinedAll(const CapturingQueue &origin) {
  std::unordered_set<const Node *> reached;
  std::vector<const Node *> pending;
  pending.reserve(origin.frontier.size());
  for (cudaGraphNode_t each : origin.frontier)
    pending.push_back(findNode(each).get());
  while (!pending.empty()) {
    const Node *node = pending.back();
    pending.pop_back();
    if (reached.insert(node).second)
      pending.insert(pending.end(), node->after.begin(), node->after.end());
  }
  return std::ranges::all_of(captures().standIns, [&](const auto &each) {
    return each.second->capture != origin.capture ||
           std::ranges::all_of(each.second->frontier, [&](cudaGraphNode_t last) {
             return reached.contains(findNode(last).get());
           });
  });
}

void addAll(std::vector<cudaGraphNode_t> &frontier, std::span<const cudaGraphNode_t> more) {
  for (cudaGraphNode_t node : more)
    if (std::ranges::count(frontier, node) == 0)
      frontier.push_back(node);
}

} // namespace

void CapturingQueue::add(Step step) {
  const auto lock = lockCaptures();
  check(!capture->isInvalid, cudaErrorStreamCaptureInvalidated);
  frontier = {capture->graph->add(std::move(step), frontier).handle};
}

std::shared_ptr<Event> CapturingQueue::record() {
  const auto lock = lockCaptures();
  return std::make_shared<CapturedEvent>(*this);
}

void CapturingQueue::waitFor(const Event &event) {
  const auto lock = lockCaptures();
  const auto *captured = dynamic_cast<const CapturedEvent *>(&event);
  if (captured == nullptr || captured->capture != capture)
    refuse(captured != nullptr ? cudaErrorStreamCaptureMerge : cudaErrorStreamCaptureIsolation);
  addAll(frontier, captured->frontier);
}

void CapturingQueue::refuse(cudaError_t code) const {
  const auto lock = lockCaptures();
  capture->isInvalid = true;
  throw Refusal(code, "a stream is being captured");
}

std::shared_ptr<Queue> standInFor(std::shared_ptr<Queue> queue) {
  if (captures().count == 0) [[likely]]
    return queue;
  const auto lock = lockCaptures();
  const auto found = captures().standIns.find(queue);
  return found == captures().standIns.end() ? queue : found->second;
}

std::shared_ptr<CapturingQueue> captureOf(cudaStream_t stream) {
  if (captures().count == 0) [[likely]]
    return nullptr;
  return std::dynamic_pointer_cast<CapturingQueue>(standInFor(ownQueueOf(stream)));
}

void waitInStream(cudaStream_t stream, const Event &event) {
  if (const auto *captured = dynamic_cast<const CapturedEvent *>(&event)) {
    const auto lock = lockCaptures();
    check(!captured->capture->hasEnded);
    queueOf(stream); // Refuses the legacy stream.
    if (!captureOf(stream))
      enlist(stream, captured->capture);
  }
  queueOf(stream)->waitFor(event);
}

void refuseIfCapturing(bool isLegacyStream) {
  if (captures().count == 0) [[likely]]
    return;
  const auto lock = lockCaptures();
  for (const auto &[queue, standIn] : captures().standIns)
    if (standIn->capture->ordinal == currentOrdinal && (standIn->followsLegacy || !isLegacyStream))
      standIn->refuse(isLegacyStream ? cudaErrorStreamCaptureImplicit
                                     : cudaErrorStreamCaptureUnsupported);
}

void resetCaptures() {
  const auto lock = lockCaptures();
  endWhere([](const Capture &capture) { return capture.ordinal == currentOrdinal; });
}

void onStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  checkRange(mode, cudaStreamCaptureModeGlobal, cudaStreamCaptureModeRelaxed);
  const std::shared_ptr<Queue> queue = ownQueueOf(stream);
  if (queue.get() == &usableDevice().defaultQueue())
    throw Refusal(cudaErrorStreamCaptureUnsupported, "the legacy stream cannot be captured");
  const auto lock = lockCaptures();
  check(!captureOf(stream), cudaErrorIllegalState);
  enlist(stream, std::make_shared<Capture>(queue, mode));
}

void onStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  required(graph) = nullptr;
  const auto lock = lockCaptures();
  const std::shared_ptr<CapturingQueue> standIn = captureOf(stream);
  check(standIn != nullptr, cudaErrorIllegalState);
  const Capture &capture = *standIn->capture;
  check(capture.origin == ownQueueOf(stream), cudaErrorStreamCaptureUnmatched);
  check(capture.mode == cudaStreamCaptureModeRelaxed ||
            capture.thread == std::this_thread::get_id(),
        cudaErrorStreamCaptureWrongThread);
  const bool isWhole = !capture.isInvalid && hasJoinedAll(*standIn);
  endWhere([&](const Capture &each) { return &each == &capture; });
  if (!isWhole) {
    onGraphDestroy(capture.handle);
    throw Refusal(capture.isInvalid ? cudaErrorStreamCaptureInvalidated
                                    : cudaErrorStreamCaptureUnjoined);
  }
  *graph = capture.handle;
}

void onStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                            unsigned long long *id, cudaGraph_t *graph,
                            const cudaGraphNode_t **after, size_t *count) {
  ownQueueOf(stream);
  required(status) = cudaStreamCaptureStatusNone;
  const std::shared_ptr<CapturingQueue> standIn = captureOf(stream);
  if (!standIn)
    return;
  const auto lock = lockCaptures();
  const Capture &capture = *standIn->capture;
  *status = capture.isInvalid ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusActive;
  setIfGiven<unsigned long long>(id, capture.id);
  setIfGiven(graph, capture.handle);
  setIfGiven<const cudaGraphNode_t *>(after, standIn->frontier.data());
  setIfGiven(count, standIn->frontier.size());
}

void onStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  onStreamGetCaptureInfo(stream, status, nullptr, nullptr, nullptr, nullptr);
}

void onStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *after, size_t count,
                                       unsigned flags) {
  check(flags <= cudaStreamSetCaptureDependencies && (count == 0 || after != nullptr));
  const auto lock = lockCaptures();
  const std::shared_ptr<CapturingQueue> standIn = captureOf(stream);
  check(standIn != nullptr, cudaErrorIllegalState);
  const std::vector given(after, after + count);
  for (cudaGraphNode_t node : given)
    standIn->capture->graph->own(node);
  if (flags == cudaStreamSetCaptureDependencies)
    standIn->frontier.clear();
  addAll(standIn->frontier, given);
}

// The mode forbids calls, such as cudaMalloc, that are always allowed here.
void onThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *mode) {
  thread_local cudaStreamCaptureMode own = cudaStreamCaptureModeGlobal;
  std::swap(required(mode), own);
}

} // namespace crosslane::cuda
