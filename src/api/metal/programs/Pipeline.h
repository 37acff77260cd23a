#pragma once

#include "api/metal/programs/Function.h"
#include "runtime/Module.h"

#include <mutex>

namespace crosslane::metal {

class Pipeline final : public Object {
public:
  /// Throws LibraryError.
  Pipeline(Function &function, size_t threadLimit);

  /// Loads it on first use: programs make pipelines that they never run.
  Kernel &kernel();

  const Ref<Function> function;
  const size_t maxThreads;
  size_t staticThreadgroupBytes = 0;

private:
  std::string container;
  std::mutex mutex;
  std::shared_ptr<Module> module;
  Kernel *loaded = nullptr;
};

} // namespace crosslane::metal
