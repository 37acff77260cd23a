#include "device/Builder.h"

#include "compiler/Compiler.h"
#include "device/host/Threads.h"
#include "ir/Container.h"
#include "runtime/Error.h"
#include "runtime/Recorder.h"
#include "support/InstructionSets.h"

namespace crosslane {

std::vector<UnitSignature> readSignatures(const std::vector<std::string> &containers) try {
  require(!containers.empty(), Fault::InvalidImage, "a module needs a container");
  std::vector<UnitSignature> units;
  units.reserve(containers.size());
  for (const std::string &container : containers)
    units.push_back(readContainer(container).signature);
  return units;
} catch (const ContainerError &error) {
  throw Error(Fault::InvalidImage, error.what());
}

Builder::Builder(std::vector<std::string_view> containers, bool useCache)
    : containers(std::move(containers)) {
  if (!useCache)
    return;
  cache.emplace();
  for (const std::string_view container : this->containers)
    contentKey.add(container);
}

std::string Builder::cached(CacheKey key, const std::function<std::string()> &compile) const try {
  key.add(compilerIdentity()).add(hostProcessorSignature());
  if (std::optional<std::string> stored = cache ? cache->load(key) : std::nullopt)
    return std::move(*stored);
  const ThreadSpan span(spans::Activity::Compile, "compile kernels");
  // On this thread, which may hold the dynamic linker's lock: it may be in a static constructor.
  loadCompiler();
  std::string object;
  runWithLargeStack([&] { object = compile(); });
  if (cache)
    cache->store(key, object);
  return object;
} catch (const Error &) {
  throw;
} catch (const std::runtime_error &brokenInstallation) {
  throw Error(Fault::CompileFailed, brokenInstallation.what());
}

std::string Builder::globals() const {
  return cached(CacheKey(contentKey).add("globals"), [&] {
    CpuGlobalsBuild build = loadCompiler().buildCpuGlobals(containers);
    if (!build.error.empty())
      throw Error(Fault::InvalidImage, build.error);
    return std::move(build.object);
  });
}

std::string Builder::kernel(const std::string &name, const CpuVariant &variant) const {
  // Naming every field makes a new one a compile error here.
  const auto &[engine, shape, plainGrid, swapsAxes, alignment, separateBuffers, exceedsCache,
               knownBytes, width, instructionSet, allowFallback, debuggable, watching] = variant;
  CacheKey key = contentKey;
  key.add("kernel")
      .add(name)
      .add(static_cast<int>(engine))
      .add(alignment)
      .add(width)
      .add(plainGrid);
  key.add(shape[0]).add(shape[1]).add(shape[2]).add(instructionSet).add(allowFallback);
  key.add(separateBuffers).add(exceedsCache).add(swapsAxes);
  key.add(debuggable).add(static_cast<int>(watching));
  for (const KnownBytes &known : knownBytes)
    key.add(known.argument).add(known.offset).add(known.bytes);
  return cached(key, [&] {
    CpuKernelBuild build = loadCompiler().buildCpuKernel({containers, name, variant});
    if (!build.error.empty())
      throw Error(Fault::CompileFailed, build.error);
    return std::move(build.code);
  });
}

std::string Builder::ptx(uint32_t capability, const PtxVariant &variant) const {
  const auto &[kernel, plainDimensions, blockThreads, isSparse, inlinedBuffers] = variant;
  CacheKey key = contentKey;
  key.add("ptx").add(capability).add(kernel).add(plainDimensions).add(blockThreads).add(isSparse);
  for (const auto &[argument, bytes] : inlinedBuffers)
    key.add(argument).add(bytes);
  return cached(key, [&] {
    PtxBuild build = loadCompiler().buildPtx({containers, capability, variant});
    if (!build.error.empty())
      throw Error(Fault::CompileFailed, build.error);
    return std::move(build.text);
  });
}

} // namespace crosslane
