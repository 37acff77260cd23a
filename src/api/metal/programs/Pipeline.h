#pragma once

#include "api/metal/programs/Function.h"
#include "runtime/Module.h"

#include <mutex>

namespace crosslane::metal {

class Pipeline final : public Object {
public:
  /// Throws LibraryError.
  Pipeline(Function &function, size_t threadLimit);

  /// Builds it on first use: programs make pipelines that they never run. Throws LibraryError.
  Kernel &kernel();
  [[nodiscard]] size_t staticThreadgroupBytes();

  const Ref<Function> function;
  const size_t maxThreads;

private:
  std::mutex mutex;
  std::shared_ptr<Module> module;
  Kernel *built = nullptr;
};

} // namespace crosslane::metal
