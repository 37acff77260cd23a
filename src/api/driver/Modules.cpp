// Linking only gathers containers, since a module's are linked as it is loaded.
#include "api/driver/Driver.h"
#include "ir/Container.h"
#include "ir/ModuleImage.h"
#include "runtime/Error.h"
#include "support/Files.h"

struct CUlinkState_st {
  std::string image;
};

namespace crosslane::driver {
namespace {

/// We write no logs, and the other options tune NVIDIA's compiler.
void clearLogs(unsigned count, const CUjit_option *options, void **values) {
  require(count == 0 || (options != nullptr && values != nullptr));
  for (unsigned size = 0; size < count; ++size) {
    if (options[size] != CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES &&
        options[size] != CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES)
      continue;
    for (unsigned log = 0; log < count; ++log)
      if (options[log] == options[size] - 1 && values[log] != nullptr && values[size] != nullptr)
        *static_cast<char *>(values[log]) = '\0';
    values[size] = nullptr;
  }
}

void link(CUlinkState state, CUjitInputType type, const std::string &contents) try {
  require(state != nullptr, CUDA_ERROR_INVALID_HANDLE);
  const size_t before = state->image.size();
  if (type == CU_JIT_INPUT_PTX && !isBinaryImage(contents.c_str()))
    for (const std::string &container : containersInImage(contents.c_str()))
      state->image += containerAsComment(container);
  else
    for (const std::string_view container : findContainers(contents))
      state->image += containerAsComment(container);
  // The device runtime's library is empty.
  if (state->image.size() == before && type != CU_JIT_INPUT_LIBRARY)
    refuseUnsupported("linking another toolkit's PTX or binaries");
} catch (const ContainerError &error) {
  reportError(error.what());
  throw Failure{CUDA_ERROR_INVALID_IMAGE};
}

} // namespace

void onModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *options,
                        void **values) {
  clearLogs(count, options, values);
  onModuleLoadData(module, image);
}

void onLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *options, void **values,
                       unsigned count, CUlibraryOption * /*hints*/, void ** /*hintValues*/,
                       unsigned /*hintCount*/) {
  onModuleLoadDataEx(reinterpret_cast<CUmodule *>(library), image, count, options, values);
}

void onKernelGetFunction(CUfunction *function, CUkernel kernel) {
  onFuncLoad(required(function) = reinterpret_cast<CUfunction>(kernel));
}

void onFuncLoad(CUfunction function) {
  int threads = 0;
  onFuncGetAttribute(&threads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
}

void onLaunchKernelEx(const CUlaunchConfig *config, CUfunction function, void **args,
                      void **extra) {
  const auto &[gridX, gridY, gridZ, x, y, z, sharedBytes, stream, attributes, count] =
      required(config);
  if (count == 0)
    return onLaunchKernel(function, gridX, gridY, gridZ, x, y, z, sharedBytes, stream, args, extra);
  if (extra != nullptr)
    refuseUnsupported("a launch with both attributes and packed arguments");
  static_assert(sizeof(CUlaunchAttribute) == sizeof(cudaLaunchAttribute));
  const cudaLaunchConfig_t same{{gridX, gridY, gridZ},
                                {x, y, z},
                                sharedBytes,
                                resolve(stream),
                                reinterpret_cast<cudaLaunchAttribute *>(attributes),
                                count};
  check(cudaLaunchKernelExC(&same, function, args));
}

void onLinkCreate(unsigned count, CUjit_option *options, void **values, CUlinkState *state) {
  clearLogs(count, options, values);
  require(state != nullptr);
  *state = new CUlinkState_st;
}

void onLinkAddData(CUlinkState state, CUjitInputType type, void *data, size_t bytes,
                   const char * /*name*/, unsigned count, CUjit_option *options, void **values) {
  clearLogs(count, options, values);
  link(state, type, {&required(static_cast<const char *>(data)), bytes});
}

void onLinkAddFile(CUlinkState state, CUjitInputType type, const char *path, unsigned count,
                   CUjit_option *options, void **values) {
  clearLogs(count, options, values);
  const std::optional<std::string> contents = tryReadFile(&required(path));
  require(contents.has_value(), CUDA_ERROR_FILE_NOT_FOUND);
  link(state, type, *contents);
}

void onLinkComplete(CUlinkState state, void **image, size_t *bytes) {
  required(image) = required(state).image.data();
  if (bytes != nullptr)
    *bytes = state->image.size() + 1;
}

void onLinkDestroy(CUlinkState state) { delete &required(state); }

void onOccupancyMaxPotentialBlockSize(int *blocks, int *threads, CUfunction function,
                                      CUoccupancyB2DSize sharedBytesFor, size_t sharedBytes,
                                      int mostThreads) {
  check(cudaOccupancyMaxPotentialBlockSizeVariableSMem(
      blocks, threads, function,
      [&](int size) { return sharedBytesFor != nullptr ? sharedBytesFor(size) : sharedBytes; },
      mostThreads));
}

} // namespace crosslane::driver
