#pragma once

#include "BlitCommandEncoder.hpp"
#include "ComputeCommandEncoder.hpp"

namespace MTL {

enum CommandBufferStatus : NS::UInteger {
  CommandBufferStatusNotEnqueued,
  CommandBufferStatusEnqueued,
  CommandBufferStatusCommitted,
  CommandBufferStatusScheduled,
  CommandBufferStatusCompleted,
  CommandBufferStatusError,
};

enum CommandBufferError : NS::UInteger {
  CommandBufferErrorNone = 0,
  CommandBufferErrorInternal = 1,
  CommandBufferErrorTimeout = 2,
  CommandBufferErrorPageFault = 3,
  CommandBufferErrorNotPermitted = 7,
  CommandBufferErrorOutOfMemory = 8,
  CommandBufferErrorInvalidResource = 9,
  CommandBufferErrorStackOverflow = 12,
};

using CommandBufferErrorOption = NS::UInteger;
enum : CommandBufferErrorOption {
  CommandBufferErrorOptionNone,
  CommandBufferErrorOptionEncoderExecutionStatus,
};

class CommandBuffer;
class CommandQueue;
using HandlerFunction = std::function<void(CommandBuffer *)>;

class CommandBuffer : public detail::Handled<CommandBuffer, CmtlCommandBuffer> {
public:
  CommandQueue *commandQueue() const {
    return detail::as<CommandQueue>(cmtlCommandBufferQueue(handle()));
  }
  bool retainedReferences() const { return true; }

  ComputeCommandEncoder *computeCommandEncoder(DispatchType type = DispatchTypeSerial) {
    return detail::autoreleased<ComputeCommandEncoder>(
        cmtlNewComputeEncoder(handle(), type == DispatchTypeConcurrent));
  }
  ComputeCommandEncoder *computeCommandEncoder(const ComputePassDescriptor *pass) {
    return computeCommandEncoder(pass->dispatchType());
  }
  BlitCommandEncoder *blitCommandEncoder() {
    return detail::autoreleased<BlitCommandEncoder>(cmtlNewBlitEncoder(handle()));
  }
  void encodeSignalEvent(const Event *event, std::uint64_t value) {
    cmtlCommandBufferSignalEvent(handle(), detail::handleOf(event), value);
  }
  void encodeWait(const Event *event, std::uint64_t value) {
    cmtlCommandBufferWaitForEvent(handle(), detail::handleOf(event), value);
  }

  void addScheduledHandler(const HandlerFunction &handler) {
    cmtlCommandBufferAddScheduledHandler(handle(), detail::callOnce, contextFor(handler));
  }
  void addCompletedHandler(const HandlerFunction &handler) {
    cmtlCommandBufferAddCompletedHandler(handle(), detail::callOnce, contextFor(handler));
  }

  void enqueue() { cmtlCommandBufferEnqueue(handle()); }
  void commit() { cmtlCommandBufferCommit(handle()); }
  void waitUntilScheduled() { cmtlCommandBufferWaitUntilScheduled(handle()); }
  void waitUntilCompleted() { cmtlCommandBufferWaitUntilCompleted(handle()); }

  CommandBufferStatus status() const {
    return CommandBufferStatus(cmtlCommandBufferStatus(handle()));
  }
  NS::Error *error() const { return detail::as<NS::Error>(cmtlCommandBufferError(handle())); }
  CFTimeInterval kernelStartTime() const { return cmtlCommandBufferTimes(handle()).kernelStart; }
  CFTimeInterval kernelEndTime() const { return cmtlCommandBufferTimes(handle()).kernelEnd; }
  CFTimeInterval GPUStartTime() const { return cmtlCommandBufferTimes(handle()).gpuStart; }
  CFTimeInterval GPUEndTime() const { return cmtlCommandBufferTimes(handle()).gpuEnd; }

  // These only annotate a GPU capture.
  void pushDebugGroup(const NS::String *) {}
  void popDebugGroup() {}

  CMTL_MISSING(CMTL_GRAPHICS, renderCommandEncoder)
  CMTL_MISSING(CMTL_GRAPHICS, presentDrawable)
  CMTL_MISSING(CMTL_LACKS("ray tracing"), accelerationStructureCommandEncoder)

private:
  /// The library keeps the command buffer until its handlers have returned.
  void *contextFor(const HandlerFunction &handler) {
    return new detail::Callback([handler, this] { handler(this); });
  }
};

namespace detail {

/// Resources are always retained, and an error always says all that is known.
struct CommandBufferSettings {
  static constexpr const char *typeName = "MTLCommandBufferDescriptor";
  bool retainedReferences = true;
  CommandBufferErrorOption errorOptions = CommandBufferErrorOptionNone;
};

} // namespace detail

class CommandBufferDescriptor
    : public detail::Boxed<CommandBufferDescriptor, detail::CommandBufferSettings> {
public:
  CMTL_PROPERTY(bool, retainedReferences, setRetainedReferences)
  CMTL_PROPERTY(CommandBufferErrorOption, errorOptions, setErrorOptions)
};

class CommandQueue : public detail::Handled<CommandQueue, CmtlQueue> {
public:
  CommandBuffer *commandBuffer() {
    return detail::autoreleased<CommandBuffer>(cmtlNewCommandBuffer(handle()));
  }
  CommandBuffer *commandBuffer(const CommandBufferDescriptor *) { return commandBuffer(); }
  CommandBuffer *commandBufferWithUnretainedReferences() { return commandBuffer(); }
};

} // namespace MTL
