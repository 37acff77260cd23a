#include "api/metal/programs/Pipeline.h"

#include "api/metal/base/DeviceObject.h"
#include "api/metal/base/ErrorObject.h"
#include "api/metal/base/Limits.h"
#include "api/metal/programs/CachedCompiler.h"
#include "ir/Container.h"

namespace crosslane::metal {
namespace {

size_t lowered(size_t limit, size_t wish) { return wish != 0 ? std::min(limit, wish) : limit; }

} // namespace

Pipeline::Pipeline(Function &function, size_t threadLimit)
    : Object("MTLComputePipelineState"), function(&function),
      maxThreads(
          lowered(lowered(maxThreadgroupThreads, function.kernel.maxBlockThreads), threadLimit)) {
  const Library &library = *function.library;
  const std::string &name = function.kernel.name;
  Built built = buildPipelineCached({library.bytes, name, function.constants}, library.identity);
  std::fputs(built.warnings.c_str(), stderr);
  container = std::move(built.container);
  staticThreadgroupBytes = readContainer(container).signature.kernels.at(0).staticSharedBytes;
  if (staticThreadgroupBytes > maxThreadgroupBytes)
    throw LibraryError(LibraryCode::CompileFailure,
                       fmt::format("'{}' declares {} bytes of threadgroup memory; the limit is {}",
                                   name, staticThreadgroupBytes, maxThreadgroupBytes));
}

Kernel &Pipeline::kernel() {
  const std::scoped_lock lock(mutex);
  if (!loaded) {
    module = DeviceObject::instance().runtime->loadModule({container});
    loaded = &module->kernel(function->kernel.name);
  }
  return *loaded;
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
    return CmtlPipelineInfo{self.maxThreads, simdWidth, self.staticThreadgroupBytes};
  });
}
