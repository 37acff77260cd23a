// The launch calls of CUDA 3, which keep a function's shape and arguments between launches. PyCUDA
// still makes the first before every launch.
#include "api/driver/Driver.h"

#include <array>
#include <cstring>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

namespace crosslane::driver {
namespace {

constexpr size_t mostArgumentBytes = 4096;

struct Settings {
  std::array<int, 3> block{};
  unsigned sharedBytes = 0;
  size_t argumentBytes = 0;
  std::vector<std::byte> arguments;
};

void with(CUfunction function, const std::function<void(Settings &)> &body) {
  static std::mutex mutex;
  static auto &all = *new std::map<CUfunction, Settings>;
  onFuncLoad(function); // Refuses a bad handle.
  const std::scoped_lock lock(mutex);
  body(all[function]);
}

} // namespace

void onFuncSetBlockShape(CUfunction function, int x, int y, int z) {
  require(x > 0 && y > 0 && z > 0);
  with(function, [&](Settings &own) { own.block = {x, y, z}; });
}

void onFuncSetSharedSize(CUfunction function, unsigned bytes) {
  with(function, [&](Settings &own) { own.sharedBytes = bytes; });
}

void onParamSetSize(CUfunction function, unsigned bytes) {
  require(bytes <= mostArgumentBytes);
  with(function, [&](Settings &own) { own.argumentBytes = bytes; });
}

void onParamSetv(CUfunction function, int offset, void *value, unsigned bytes) {
  require(value != nullptr && offset >= 0 && size_t{bytes} + offset <= mostArgumentBytes);
  with(function, [&](Settings &own) {
    own.arguments.resize(mostArgumentBytes);
    std::memcpy(own.arguments.data() + offset, value, bytes);
  });
}

void onParamSeti(CUfunction function, int offset, unsigned value) {
  onParamSetv(function, offset, &value, sizeof value);
}

void onParamSetf(CUfunction function, int offset, float value) {
  onParamSetv(function, offset, &value, sizeof value);
}

void onLaunchGridAsync(CUfunction function, int width, int height, CUstream stream) {
  Settings copy;
  with(function, [&](const Settings &own) { copy = own; });
  copy.arguments.resize(mostArgumentBytes);
  std::array extra = {CU_LAUNCH_PARAM_BUFFER_POINTER, static_cast<void *>(copy.arguments.data()),
                      CU_LAUNCH_PARAM_BUFFER_SIZE, static_cast<void *>(&copy.argumentBytes),
                      CU_LAUNCH_PARAM_END};
  const auto [x, y, z] = copy.block;
  onLaunchKernel(function, width, height, 1, x, y, z, copy.sharedBytes, stream, nullptr,
                 extra.data());
}

void onLaunchGrid(CUfunction function, int width, int height) {
  onLaunchGridAsync(function, width, height, nullptr);
}

void onLaunch(CUfunction function) { onLaunchGrid(function, 1, 1); }

} // namespace crosslane::driver
