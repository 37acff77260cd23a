#include "api/metal/programs/Pipeline.h"

#include "api/metal/base/DeviceObject.h"
#include "api/metal/base/ErrorObject.h"
#include "api/metal/base/Limits.h"
#include "api/metal/programs/CachedCompiler.h"

namespace crosslane::metal {
namespace {

size_t lowered(size_t limit, size_t wish) { return wish != 0 ? std::min(limit, wish) : limit; }

} // namespace

Pipeline::Pipeline(Function &function, size_t threadLimit)
    : Object("MTLComputePipelineState"), function(&function),
      maxThreads(
          lowered(lowered(maxThreadgroupThreads, function.kernel.maxBlockThreads), threadLimit)) {
  // Only building shows whether a constant that the kernel needs has no value.
  if (!function.library->signature.constants.empty())
    kernel();
  if (const size_t bytes = staticThreadgroupBytes(); bytes > maxThreadgroupBytes)
    throw LibraryError(LibraryCode::CompileFailure,
                       fmt::format("'{}' declares {} bytes of threadgroup memory, and the limit is "
                                   "{}",
                                   function.kernel.name, bytes, maxThreadgroupBytes));
}

Kernel &Pipeline::kernel() {
  const std::scoped_lock lock(mutex);
  if (!built) {
    const Library &library = *function->library;
    const std::string &name = function->kernel.name;
    const std::string container =
        buildPipelineCached({library.bytes, name, function->constants}, library.identity);
    module = DeviceObject::instance().runtime->loadModule({container});
    built = &module->kernel(name);
  }
  return *built;
}

size_t Pipeline::staticThreadgroupBytes() {
  const std::scoped_lock lock(mutex);
  return (built ? built->signature() : function->kernel).staticSharedBytes;
}

} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlPipeline *cmtlNewPipeline(CmtlFunction *function, size_t maxThreads, CmtlError **error) {
  return createOrExplain(error, [&] {
    return make<Pipeline>(required<Function>(function, "pipeline's function"), maxThreads);
  });
}

CmtlPipelineInfo cmtlPipelineInfo(const CmtlPipeline *pipeline) {
  return with<Pipeline>(pipeline, [](Pipeline &self) {
    return CmtlPipelineInfo{self.maxThreads, simdWidth, self.staticThreadgroupBytes()};
  });
}
