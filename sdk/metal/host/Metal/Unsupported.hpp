// What Crosslane lacks, declared so that using it is a compile error that names the feature.
#pragma once

#if defined(__clang__) || __GNUC__ >= 12
#define CMTL_LACKS(feature) __attribute__((unavailable("Crosslane does not support " feature)))
#else
#define CMTL_LACKS(feature) __attribute__((deprecated("Crosslane does not support " feature)))
#endif

#define CMTL_GRAPHICS CMTL_LACKS("Metal's graphics, only compute")

/// A method that fails whatever its arguments are.
#define CMTL_MISSING(attribute, name) attribute void *name(...) const;

namespace MTL {

class CMTL_GRAPHICS DepthStencilDescriptor;
class CMTL_GRAPHICS DepthStencilState;
class CMTL_GRAPHICS Drawable;
class CMTL_GRAPHICS RenderCommandEncoder;
class CMTL_GRAPHICS RenderPassDescriptor;
class CMTL_GRAPHICS RenderPipelineDescriptor;
class CMTL_GRAPHICS RenderPipelineState;
class CMTL_GRAPHICS VertexDescriptor;
class CMTL_LACKS("ray tracing") AccelerationStructure;
class CMTL_LACKS("binary archives") BinaryArchive;
class CMTL_LACKS("GPU captures") CaptureDescriptor;
class CMTL_LACKS("GPU captures") CaptureManager;
class CMTL_LACKS("GPU counters") CounterSampleBuffer;
class CMTL_LACKS("dynamic libraries of shaders") DynamicLibrary;
class CMTL_LACKS("indirect command buffers") IndirectCommandBuffer;
class CMTL_LACKS("linked functions") LinkedFunctions;
class CMTL_LACKS("residency sets") ResidencySet;
class CMTL_LACKS("residency sets") ResidencySetDescriptor;
class CMTL_LACKS("function tables") VisibleFunctionTable;

} // namespace MTL
