// HIP's module API, which the driver API is also built on. A function's handle is registered as a
// kernel's address, so every call that takes one of those takes it too.
#include "api/cuda/Functions.h"
#include "api/cuda/HandleTable.h"
#include "api/cuda/Immortal.h"
#include "api/cuda/Launches.h"
#include "api/cuda/Unit.h"
#include "ir/Container.h"
#include "ir/ModuleImage.h"
#include "support/Files.h"

#include <cstring>
#include <map>

namespace crosslane::cuda {
namespace {

class LoadedImage {
public:
  explicit LoadedImage(std::vector<std::string> given) : containers(std::move(given)) {
    const auto binary = std::make_shared<Binary>();
    for (const std::string &container : containers)
      units.push_back(&registerUnit(container.data(), binary));
  }
  LoadedImage(const LoadedImage &) = delete;
  LoadedImage &operator=(const LoadedImage &) = delete;
  ~LoadedImage() {
    for (Unit *unit : units)
      unregisterUnit(*unit);
  }

  hipFunction_t function(const std::string &name) {
    Unit &unit = unitWith(&UnitSignature::kernels, name);
    const std::scoped_lock lock(mutex);
    hipFunction_t &handle = functions[name];
    if (handle == nullptr) {
      handle = std::bit_cast<hipFunction_t>(newHandleNumber());
      registerFunction(unit, handle, name.c_str());
    }
    return handle;
  }

  Allocation variable(std::string name) {
    // nvcc leaves the name of a file's static variable unmangled.
    if (!findUnitWith(&UnitSignature::globals, name))
      if (std::string mangled = "_ZL" + std::to_string(name.size()) + name;
          findUnitWith(&UnitSignature::globals, mangled))
        name = std::move(mangled);
    return unitWith(&UnitSignature::globals, name).module().global(name);
  }

  const int ordinal = currentOrdinal;

private:
  template <typename Entry>
  Unit *findUnitWith(std::vector<Entry> UnitSignature::*list, const std::string &name) {
    for (Unit *unit : units)
      if (const UnitSignature *signature = unit->signature();
          signature && std::ranges::count(signature->*list, name, &Entry::name) != 0)
        return unit;
    return nullptr;
  }

  Unit &unitWith(auto list, const std::string &name) {
    if (Unit *unit = findUnitWith(list, name))
      return *unit;
    throw Refusal(cudaErrorSymbolNotFound, "the module has nothing called '" + name + "'");
  }

  const std::vector<std::string> containers;
  std::vector<Unit *> units;
  std::mutex mutex;
  std::map<std::string, hipFunction_t> functions;
};

auto &images() {
  usableDevice();
  return immortal<HandleTable<hipModule_t, LoadedImage, cudaErrorInvalidResourceHandle>>();
}

} // namespace

void onModuleLoadData(hipModule_t *module, const void *image) try {
  check(module != nullptr && image != nullptr);
  std::vector<std::string> containers = containersInImage(image);
  if (containers.empty())
    failLoudly(Fault::InvalidImage,
               "the module was not built by Crosslane, which cannot load another toolkit's PTX or "
               "binaries; build it again under `crosslane exec`");
  readContainer(containers.front());
  *module = images().add(std::make_shared<LoadedImage>(std::move(containers)));
} catch (const ContainerError &error) {
  failLoudly(Fault::InvalidImage, error.what());
}

// The options tune the vendor's compiler.
void onModuleLoadDataEx(hipModule_t *module, const void *image, unsigned /*count*/,
                        hipJitOption * /*options*/, void ** /*values*/) {
  onModuleLoadData(module, image);
}

void onModuleLoad(hipModule_t *module, const char *path) try {
  const std::optional<std::string> contents = tryReadFile(&required(path));
  check(contents.has_value(), cudaErrorFileNotFound);
  if (isBinaryImage(contents->c_str()))
    readContainer(*contents); // Only here is its length known.
  onModuleLoadData(module, contents->c_str());
} catch (const ContainerError &error) {
  failLoudly(Fault::InvalidImage, error.what());
}

void onModuleUnload(hipModule_t module) { images().destroy(module); }

void onModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name) {
  required(function) = images().get(module)->function(&required(name));
}

void onModuleGetGlobal(hipDeviceptr_t *devPtr, size_t *bytes, hipModule_t module,
                       const char *name) {
  const Allocation variable = images().get(module)->variable(&required(name));
  setIfGiven<void *>(devPtr, variable.base);
  setIfGiven(bytes, variable.size);
}

void onGetFuncBySymbol(cudaFunction_t *function, const void *symbol) {
  const LoadedFunction found(symbol);
  required(function) = static_cast<cudaFunction_t>(const_cast<void *>(symbol));
}

void onModuleLaunchKernel(hipFunction_t function, unsigned gridX, unsigned gridY, unsigned gridZ,
                          unsigned blockX, unsigned blockY, unsigned blockZ, unsigned sharedMem,
                          hipStream_t stream, void **args, void **extra) {
  submit(prepareCall(
             {function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedMem, args, extra}),
         stream);
}

void onModuleLaunchCooperativeKernel(hipFunction_t function, unsigned gridX, unsigned gridY,
                                     unsigned gridZ, unsigned blockX, unsigned blockY,
                                     unsigned blockZ, unsigned sharedMem, hipStream_t stream,
                                     void **args) {
  onLaunchCooperativeKernel(function, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, args,
                            sharedMem, stream);
}

void onFuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t function) {
  cudaFuncAttributes all;
  onFuncGetAttributes(&all, function);
  const int values[] = {all.maxThreadsPerBlock,
                        static_cast<int>(all.sharedSizeBytes),
                        static_cast<int>(all.constSizeBytes),
                        static_cast<int>(all.localSizeBytes),
                        all.numRegs,
                        all.ptxVersion,
                        all.binaryVersion,
                        all.cacheModeCA,
                        all.maxDynamicSharedSizeBytes,
                        all.preferredShmemCarveout};
  check(attribute < std::size(values));
  required(value) = values[attribute];
}

void onModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, hipFunction_t function,
                                                       int blockSize, size_t sharedMem) {
  onOccupancyMaxActiveBlocksPerMultiprocessor(numBlocks, function, blockSize, sharedMem);
}

void onModuleOccupancyMaxPotentialBlockSize(int *minGridSize, int *blockSize,
                                            hipFunction_t function, size_t sharedMem,
                                            int blockSizeLimit) {
  const auto always = [](int /*threads*/, void *bytes) { return *static_cast<size_t *>(bytes); };
  onCrosslaneSuggestBlockSize(minGridSize, blockSize, function, always, &sharedMem, blockSizeLimit,
                              0);
}

} // namespace crosslane::cuda
