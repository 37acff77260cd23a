#pragma once

#include "api/cuda/graphs/Graph.h"

namespace crosslane::cuda {

struct Capture;

/// Stands in for a stream's queue while that is captured, and makes nodes of what it is given.
/// What no node can do invalidates the capture.
class CapturingQueue final : public Queue {
public:
  CapturingQueue(std::shared_ptr<Capture> capture, bool followsLegacy)
      : capture(std::move(capture)), followsLegacy(followsLegacy) {}

  void add(Step step);

  void launch(Kernel & /*kernel*/, const Launch & /*launch*/) override { refuse(); }
  void copy(const Copy &copy, CopyMode /*mode*/) override { add(copy); }
  void fill(const Fill &fill) override { add(fill); }
  void call(HostCallback /*callback*/) override { refuse(); }
  std::shared_ptr<Event> record() override;
  void waitFor(const Event &event) override;
  bool isIdle() override { refuse(); }
  void synchronize() override { refuse(); }

  [[noreturn]] void refuse(cudaError_t code = cudaErrorStreamCaptureUnsupported) const;

  const std::shared_ptr<Capture> capture;
  const bool followsLegacy;
  /// What its next node depends on.
  std::vector<cudaGraphNode_t> frontier;
};

/// The queue itself, unless it is being captured.
std::shared_ptr<Queue> standInFor(std::shared_ptr<Queue> queue);

/// Null unless the stream is being captured.
std::shared_ptr<CapturingQueue> captureOf(cudaStream_t stream);

/// Makes the stream wait. An event that was recorded in a capture draws the stream into that.
void waitInStream(cudaStream_t stream, const Event &event);

/// For what would wait for captured streams: the legacy stream for those that follow it, or else a
/// synchronisation of the device for all.
void refuseIfCapturing(bool isLegacyStream);

void resetCaptures();

} // namespace crosslane::cuda
