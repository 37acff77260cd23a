#pragma once

#include "CommandEncoder.hpp"
#include "ComputePipeline.hpp"
#include "Heap.hpp"

namespace MTL {

enum DispatchType : NS::UInteger { DispatchTypeSerial, DispatchTypeConcurrent };

using ResourceUsage = NS::UInteger;
enum : ResourceUsage { ResourceUsageRead = 1, ResourceUsageWrite = 2, ResourceUsageSample = 4 };

using BarrierScope = NS::UInteger;
enum : BarrierScope { BarrierScopeBuffers = 1, BarrierScopeTextures = 2 };

namespace detail {

struct ComputePassSettings {
  static constexpr const char *typeName = "MTLComputePassDescriptor";
  DispatchType dispatchType = DispatchTypeSerial;
};

} // namespace detail

class ComputePassDescriptor
    : public detail::Boxed<ComputePassDescriptor, detail::ComputePassSettings> {
public:
  static ComputePassDescriptor *computePassDescriptor() { return alloc()->autorelease(); }

  CMTL_PROPERTY(DispatchType, dispatchType, setDispatchType)
};

class ComputeCommandEncoder
    : public detail::WithRanges<ComputeCommandEncoder,
                                NS::Referencing<ComputeCommandEncoder, CommandEncoder>> {
public:
  DispatchType dispatchType() const { return DispatchType(cmtlComputeIsConcurrent(handle())); }

  void setComputePipelineState(const ComputePipelineState *pipeline) {
    cmtlComputeSetPipeline(handle(), detail::handleOf(pipeline));
  }
  void setBuffer(const Buffer *buffer, NS::UInteger offset, NS::UInteger index) {
    cmtlComputeSetBuffer(handle(), detail::handleOf(buffer), offset, index);
  }
  void setBufferOffset(NS::UInteger offset, NS::UInteger index) {
    cmtlComputeSetBufferOffset(handle(), offset, index);
  }
  void setBytes(const void *bytes, NS::UInteger length, NS::UInteger index) {
    cmtlComputeSetBytes(handle(), bytes, length, index);
  }
  void setThreadgroupMemoryLength(NS::UInteger length, NS::UInteger index) {
    cmtlComputeSetThreadgroupMemoryLength(handle(), length, index);
  }
  void setTexture(const Texture *texture, NS::UInteger index) {
    cmtlComputeSetTexture(handle(), detail::handleOf(texture), index);
  }
  void setSamplerState(const SamplerState *sampler, NS::UInteger index) {
    cmtlComputeSetSampler(handle(), detail::handleOf(sampler), index);
  }

  void dispatchThreadgroups(Size threadgroups, Size threadsPerThreadgroup) {
    cmtlComputeDispatchThreadgroups(handle(), detail::plain(threadgroups),
                                    detail::plain(threadsPerThreadgroup));
  }
  void dispatchThreadgroups(const Buffer *counts, NS::UInteger offset, Size threadsPerThreadgroup) {
    cmtlComputeDispatchIndirect(handle(), detail::handleOf(counts), offset,
                                detail::plain(threadsPerThreadgroup));
  }
  void dispatchThreads(Size threads, Size threadsPerThreadgroup) {
    cmtlComputeDispatchThreads(handle(), detail::plain(threads),
                               detail::plain(threadsPerThreadgroup));
  }

  void memoryBarrier(BarrierScope) { cmtlComputeMemoryBarrier(handle()); }
  void memoryBarrier(const Resource *const[], NS::UInteger) { cmtlComputeMemoryBarrier(handle()); }

  void useResource(const Resource *resource, ResourceUsage) { keep(resource); }
  void useResources(const Resource *const resources[], NS::UInteger count, ResourceUsage) {
    std::for_each_n(resources, count, [this](const Resource *resource) { keep(resource); });
  }
  void useHeap(const Heap *heap) { keep(heap); }
  void useHeaps(const Heap *const heaps[], NS::UInteger count) {
    std::for_each_n(heaps, count, [this](const Heap *heap) { keep(heap); });
  }

  CMTL_MISSING(CMTL_LACKS("indirect command buffers"), executeCommandsInBuffer)
  CMTL_MISSING(CMTL_LACKS("imageblocks"), setImageblockWidth)
  CMTL_MISSING(CMTL_LACKS("ray tracing"), setAccelerationStructure)
};

} // namespace MTL
