// The runtime is reached through the loaded library, so that a process that times another platform
// holds nothing of Crosslane.
#include "Device.h"

#include <dlfcn.h>
#include <map>
#include <stdexcept>

namespace crosslane::bench {
namespace {

struct Dim3 {
  unsigned x, y, z = 1;
};

constexpr int cudaMemcpyDefault = 4;
constexpr size_t usualBlock = 256;

class CudaDevice final : public Device {
public:
  std::string description() override { return "CUDA"; }

  void load(const std::string &path) override {
    library = dlopen(path.c_str(), RTLD_NOW);
    if (library == nullptr)
      throw std::runtime_error(dlerror());
    stubs.clear();
    freeMemory = reinterpret_cast<int (*)(void *)>(symbol("cudaFree"));
  }

  Buffer allocate(size_t bytes) override {
    void *memory = nullptr;
    call("cudaMalloc", &memory, bytes);
    return {memory, bytes};
  }

  void release(Buffer buffer) noexcept override { freeMemory(buffer.handle); }

  void write(Buffer to, const void *from) override {
    call("cudaMemcpy", to.handle, from, to.bytes, cudaMemcpyDefault);
  }

  void read(void *to, Buffer from) override {
    call("cudaMemcpy", to, from.handle, from.bytes, cudaMemcpyDefault);
  }

  void enqueue(const Launch &launch) override {
    std::vector<const void *> values;
    size_t sharedBytes = 0;
    for (const Argument &argument : launch.arguments)
      if (argument.isLocal)
        sharedBytes += argument.bytes;
      else
        values.push_back(&argument.value);
    const Dim3 block(launch.group.x == anyGroup ? usualBlock : launch.group.x, launch.group.y);
    const Dim3 grid(divideRoundingUp(launch.items.x, block.x),
                    divideRoundingUp(launch.items.y, block.y));
    void *defaultStream = nullptr;
    call("cudaLaunchKernel", stubOf(launch.kernel), grid, block, values.data(), sharedBytes,
         defaultStream);
  }

  void finish() override { call("cudaDeviceSynchronize"); }

  std::function<void()> copier(size_t bytes, bool isPinned, bool toDevice) override {
    void *host = isPinned ? nullptr : pageable(bytes);
    if (isPinned)
      call("cudaMallocHost", &host, bytes);
    return copierOf(allocate(bytes), host, toDevice);
  }

private:
  /// Clang gives it a prefix, and nvcc does not.
  void *stubOf(const std::string &kernel) {
    void *&stub = stubs[kernel];
    if (stub == nullptr)
      stub = dlsym(library, ("__device_stub__" + kernel).c_str());
    return stub != nullptr ? stub : stub = symbol(kernel.c_str());
  }

  void *symbol(const char *name) const {
    void *address = dlsym(library, name);
    if (address == nullptr)
      throw std::runtime_error(dlerror());
    return address;
  }

  template <typename... Arguments> void call(const char *name, Arguments... arguments) const {
    if (const int code = reinterpret_cast<int (*)(Arguments...)>(symbol(name))(arguments...))
      throw std::runtime_error(std::string(name) + " gave CUDA error " + std::to_string(code));
  }

  void *library = nullptr;
  std::map<std::string, void *> stubs;
  int (*freeMemory)(void *) = nullptr;
};

} // namespace

std::unique_ptr<Device> cudaDevice() { return std::make_unique<CudaDevice>(); }

} // namespace crosslane::bench
