// Programs that draw often have a mode without a window, so these calls exist, and fail.
#include "api/cuda/Boundary.h"

namespace crosslane::cuda {
namespace {

[[noreturn]] void refuse() { refuseUnsupported("graphics interoperation"); }

} // namespace

void onGraphicsGLRegisterBuffer(cudaGraphicsResource_t *, unsigned, unsigned) { refuse(); }
void onGraphicsGLRegisterImage(cudaGraphicsResource_t *, unsigned, unsigned, unsigned) { refuse(); }
void onGraphicsUnregisterResource(cudaGraphicsResource_t) { refuse(); }
void onGraphicsResourceSetMapFlags(cudaGraphicsResource_t, unsigned) { refuse(); }
void onGraphicsMapResources(int, cudaGraphicsResource_t *, cudaStream_t) { refuse(); }
void onGraphicsUnmapResources(int, cudaGraphicsResource_t *, cudaStream_t) { refuse(); }
void onGraphicsResourceGetMappedPointer(void **, size_t *, cudaGraphicsResource_t) { refuse(); }
void onGraphicsSubResourceGetMappedArray(cudaArray_t *, cudaGraphicsResource_t, unsigned,
                                         unsigned) {
  refuse();
}

} // namespace crosslane::cuda
