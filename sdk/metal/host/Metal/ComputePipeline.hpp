#pragma once

#include "Library.hpp"

namespace MTL {

using PipelineOption = NS::UInteger;
enum : PipelineOption { PipelineOptionNone = 0 };

namespace detail {

struct PipelineSettings {
  static constexpr const char *typeName = "MTLComputePipelineDescriptor";
  NS::SharedPtr<Function> function;
  NS::UInteger maxTotalThreadsPerThreadgroup = 0;
  /// A promise that the compiler has no use for.
  bool threadGroupSizeIsMultipleOfThreadExecutionWidth = false;
};

} // namespace detail

class ComputePipelineDescriptor
    : public detail::Descriptor<ComputePipelineDescriptor, detail::PipelineSettings> {
public:
  Function *computeFunction() const { return state().function.get(); }
  void setComputeFunction(const Function *function) {
    state().function = NS::RetainPtr(const_cast<Function *>(function));
  }
  CMTL_PROPERTY(NS::UInteger, maxTotalThreadsPerThreadgroup, setMaxTotalThreadsPerThreadgroup)
  CMTL_PROPERTY(bool, threadGroupSizeIsMultipleOfThreadExecutionWidth,
                setThreadGroupSizeIsMultipleOfThreadExecutionWidth)
  void reset() { state() = {}; }

  CMTL_MISSING(CMTL_LACKS("linked functions"), setLinkedFunctions)
};

class ComputePipelineState : public detail::Handled<ComputePipelineState, CmtlPipeline> {
public:
  NS::UInteger maxTotalThreadsPerThreadgroup() const {
    return cmtlPipelineInfo(handle()).maxTotalThreadsPerThreadgroup;
  }
  NS::UInteger threadExecutionWidth() const {
    return cmtlPipelineInfo(handle()).threadExecutionWidth;
  }
  NS::UInteger staticThreadgroupMemoryLength() const {
    return cmtlPipelineInfo(handle()).staticThreadgroupMemoryLength;
  }
};

} // namespace MTL
