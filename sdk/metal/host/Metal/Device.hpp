#pragma once

#include "CommandBuffer.hpp"

namespace MTL {

enum GPUFamily : NS::Integer {
  GPUFamilyApple1 = 1001,
  GPUFamilyApple2,
  GPUFamilyApple3,
  GPUFamilyApple4,
  GPUFamilyApple5,
  GPUFamilyApple6,
  GPUFamilyApple7,
  GPUFamilyApple8,
  GPUFamilyApple9,
  GPUFamilyMac1 = 2001,
  GPUFamilyMac2,
  GPUFamilyCommon1 = 3001,
  GPUFamilyCommon2,
  GPUFamilyCommon3,
  GPUFamilyMetal3 = 5001,
  GPUFamilyMetal4,
};

enum ArgumentBuffersTier : NS::UInteger { ArgumentBuffersTier1, ArgumentBuffersTier2 };

enum ReadWriteTextureTier : NS::UInteger {
  ReadWriteTextureTierNone,
  ReadWriteTextureTier1,
  ReadWriteTextureTier2,
};

class Device : public NS::Referencing<Device> {
public:
  NS::String *name() const {
    static NS::String *const kept = NS::String::create(info().name);
    return kept;
  }
  std::uint64_t registryID() const { return info().registryID; }
  Size maxThreadsPerThreadgroup() const {
    const CmtlSize most = info().maxThreadsPerThreadgroup;
    return {most.width, most.height, most.depth};
  }
  NS::UInteger maxThreadgroupMemoryLength() const { return info().maxThreadgroupMemoryLength; }
  NS::UInteger maxBufferLength() const { return info().maxBufferLength; }
  std::uint64_t recommendedMaxWorkingSetSize() const { return info().recommendedMaxWorkingSetSize; }
  NS::UInteger currentAllocatedSize() const { return info().currentAllocatedSize; }
  NS::UInteger minimumLinearTextureAlignmentForPixelFormat(PixelFormat) {
    return info().linearTextureAlignment;
  }
  NS::UInteger minimumTextureBufferAlignmentForPixelFormat(PixelFormat) {
    return info().linearTextureAlignment;
  }

  bool supportsFamily(GPUFamily family) { return cmtlDeviceSupportsFamily(handle(), family); }
  ArgumentBuffersTier argumentBuffersSupport() const { return ArgumentBuffersTier2; }
  ReadWriteTextureTier readWriteTextureSupport() const { return ReadWriteTextureTier2; }
  bool hasUnifiedMemory() const { return true; }
  bool supports32BitFloatFiltering() const { return true; }
  bool supportsDynamicLibraries() const { return false; }
  bool supportsFunctionPointers() const { return false; }
  bool supportsRaytracing() const { return false; }
  bool isHeadless() const { return true; }
  bool isLowPower() const { return false; }
  bool isRemovable() const { return false; }
  bool headless() const { return isHeadless(); }
  bool lowPower() const { return isLowPower(); }
  bool removable() const { return isRemovable(); }

  /// A queue takes any number of command buffers.
  CommandQueue *newCommandQueue(NS::UInteger /*maxCommandBufferCount*/ = 0) {
    return detail::as<CommandQueue>(cmtlNewQueue(handle()));
  }
  Fence *newFence() { return detail::as<Fence>(cmtlNewFence(handle())); }
  Event *newEvent() { return newSharedEvent(); }
  SharedEvent *newSharedEvent() { return detail::as<SharedEvent>(cmtlNewEvent(handle())); }

  Buffer *newBuffer(NS::UInteger length, ResourceOptions options) {
    return newBuffer(nullptr, length, options);
  }
  Buffer *newBuffer(const void *bytes, NS::UInteger length, ResourceOptions options) {
    return detail::as<Buffer>(cmtlNewBuffer(handle(), bytes, length, options));
  }
  /// It makes no copy. The deallocator may be null.
  Buffer *newBuffer(const void *bytes, NS::UInteger length, ResourceOptions options,
                    const std::function<void(void *, NS::UInteger)> &deallocator) {
    void *memory = const_cast<void *>(bytes);
    auto *context = new detail::Callback([=] {
      if (deallocator)
        deallocator(memory, length);
    });
    CmtlBuffer *buffer =
        cmtlNewBufferNoCopy(handle(), memory, length, options, detail::callOnce, context);
    if (!buffer)
      delete context;
    return detail::as<Buffer>(buffer);
  }

  Texture *newTexture(const TextureDescriptor *descriptor) {
    return detail::as<Texture>(cmtlNewTexture(handle(), &descriptor->state()));
  }
  SamplerState *newSamplerState(const SamplerDescriptor *descriptor) {
    return descriptor->labelled<SamplerState>(cmtlNewSampler(handle(), &descriptor->state()));
  }

  Heap *newHeap(const HeapDescriptor *descriptor) {
    return detail::as<Heap>(cmtlNewHeap(handle(), descriptor->size(), descriptor->resourceOptions(),
                                        descriptor->type()));
  }
  SizeAndAlign heapBufferSizeAndAlign(NS::UInteger length, ResourceOptions) {
    const CmtlSizeAndAlign share = cmtlHeapBufferSizeAndAlign(handle(), length);
    return {share.size, share.align};
  }
  SizeAndAlign heapTextureSizeAndAlign(const TextureDescriptor *descriptor) {
    const CmtlSizeAndAlign share = cmtlHeapTextureSizeAndAlign(handle(), &descriptor->state());
    return {share.size, share.align};
  }

  ArgumentEncoder *newArgumentEncoder(const NS::Array *descriptors) {
    std::vector<CmtlArgumentDescriptor> arguments;
    for (NS::UInteger index = 0; index < descriptors->count(); ++index)
      arguments.push_back(descriptors->object<ArgumentDescriptor>(index)->state());
    return detail::as<ArgumentEncoder>(
        cmtlNewArgumentEncoderFromDescriptors(handle(), arguments.data(), arguments.size()));
  }

  Library *newDefaultLibrary() {
    return detail::as<Library>(cmtlNewDefaultLibrary(handle(), nullptr));
  }
  Library *newLibrary(const NS::String *path, NS::Error **error) {
    return detail::as<Library>(
        cmtlNewLibraryFromFile(handle(), detail::textOf(path), detail::ErrorOut(error)));
  }
  Library *newLibrary(const NS::URL *url, NS::Error **error) {
    return detail::as<Library>(cmtlNewLibraryFromFile(
        handle(), url ? url->fileSystemRepresentation() : nullptr, detail::ErrorOut(error)));
  }
  Library *newLibrary(dispatch_data_t data, NS::Error **error) {
    const std::string &bytes = data->state().bytes;
    return detail::as<Library>(
        cmtlNewLibraryFromData(handle(), bytes.data(), bytes.size(), detail::ErrorOut(error)));
  }
  Library *newLibrary(const NS::String *source, const CompileOptions *options, NS::Error **error) {
    std::vector<std::string> definitions;
    std::vector<const char *> macros;
    CmtlCompileOptions plain{};
    if (options) {
      definitions = options->definitions();
      for (const std::string &definition : definitions)
        macros.push_back(definition.c_str());
      plain = {options->languageVersion(), options->fastMathEnabled(), macros.data(),
               macros.size()};
    }
    return detail::as<Library>(cmtlNewLibraryFromSource(
        handle(), detail::textOf(source), options ? &plain : nullptr, detail::ErrorOut(error)));
  }

  ComputePipelineState *newComputePipelineState(const Function *function, NS::Error **error) {
    return detail::as<ComputePipelineState>(
        cmtlNewPipeline(detail::handleOf(function), 0, detail::ErrorOut(error)));
  }
  /// There is no reflection to ask for.
  ComputePipelineState *newComputePipelineState(const Function *function, PipelineOption,
                                                std::nullptr_t, NS::Error **error) {
    return newComputePipelineState(function, error);
  }
  ComputePipelineState *newComputePipelineState(const ComputePipelineDescriptor *descriptor,
                                                PipelineOption, std::nullptr_t, NS::Error **error) {
    return descriptor->labelled<ComputePipelineState>(
        cmtlNewPipeline(detail::handleOf(descriptor->computeFunction()),
                        descriptor->maxTotalThreadsPerThreadgroup(), detail::ErrorOut(error)));
  }

  CMTL_MISSING(CMTL_GRAPHICS, newRenderPipelineState)
  CMTL_MISSING(CMTL_GRAPHICS, newDepthStencilState)
  CMTL_MISSING(CMTL_LACKS("ray tracing"), newAccelerationStructure)
  CMTL_MISSING(CMTL_LACKS("binary archives"), newBinaryArchive)
  CMTL_MISSING(CMTL_LACKS("GPU counters"), newCounterSampleBuffer)
  CMTL_MISSING(CMTL_LACKS("dynamic libraries of shaders"), newDynamicLibrary)
  CMTL_MISSING(CMTL_LACKS("indirect command buffers"), newIndirectCommandBuffer)
  CMTL_MISSING(CMTL_LACKS("residency sets"), newResidencySet)

private:
  CmtlDevice *handle() const { return detail::as<CmtlDevice>(this); }
  CmtlDeviceInfo info() const { return cmtlDeviceInfo(handle()); }
};

inline Device *CreateSystemDefaultDevice() {
  CmtlDevice *device = cmtlDevice();
  cmtlRetain(device);
  return detail::as<Device>(device);
}

inline NS::Array *CopyAllDevices() {
  const NS::Object *device = detail::as<NS::Object>(cmtlDevice());
  return NS::Array::alloc()->init(&device, device ? 1 : 0);
}

} // namespace MTL
