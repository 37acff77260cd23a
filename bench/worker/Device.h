// What a benchmark needs of OpenCL, CUDA or Metal. Every failure is a std::runtime_error.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace crosslane::bench {

struct Buffer {
  /// A cl_mem, CUDA's pointer or a Metal buffer.
  void *handle;
  size_t bytes;
};

/// Local memory that is sized at the launch. It comes last among the arguments.
struct LocalMemory {
  size_t bytes;
};

struct Argument {
  Argument(Buffer buffer) : Argument(reinterpret_cast<uintptr_t>(buffer.handle)) {
    isBuffer = true;
  }
  Argument(LocalMemory memory) : bytes(memory.bytes), isLocal(true) {}
  template <typename T>
    requires std::is_arithmetic_v<T>
  Argument(T scalar) : bytes(sizeof scalar) {
    std::memcpy(&value, &scalar, sizeof scalar);
  }

  uint64_t value = 0;
  size_t bytes;
  bool isLocal = false;
  bool isBuffer = false;
};

struct Extent {
  Extent(size_t x, size_t y = 1) : x(x), y(y) {}

  size_t x, y;
};

/// As a group's width, it leaves the choice to the platform.
constexpr size_t anyGroup = 0;

constexpr size_t divideRoundingUp(size_t count, size_t size) { return (count + size - 1) / size; }

struct Launch {
  std::string kernel;
  /// The work-items that the job needs. Devices round them up to whole groups.
  Extent items;
  Extent group;
  std::vector<Argument> arguments;
};

class Device {
public:
  virtual ~Device() = default;

  virtual std::string description() = 0;
  /// Later launches name kernels of this file: OpenCL source, or a built CUDA or Metal library.
  virtual void load(const std::string &path) = 0;
  virtual Buffer allocate(size_t bytes) = 0;
  virtual void release(Buffer buffer) noexcept = 0;
  virtual void write(Buffer to, const void *from) = 0;
  virtual void read(void *to, Buffer from) = 0;
  virtual void enqueue(const Launch &launch) = 0;
  virtual void finish() = 0;
  /// What makes one copy between the host and the device. Its memory lasts as long as the process.
  virtual std::function<void()> copier(size_t bytes, bool isPinned, bool toDevice) = 0;

protected:
  static void *pageable(size_t bytes) {
    return std::memset(std::aligned_alloc(4096, bytes), 1, bytes);
  }

  std::function<void()> copierOf(Buffer buffer, void *host, bool toDevice) {
    return [=, this] { toDevice ? write(buffer, host) : read(host, buffer); };
  }
};

/// Of the ICD loader's first platform: its CPU, or its GPU if CROSSLANE_DEVICE is `nvidia`.
std::unique_ptr<Device> openClDevice();

/// The device of the CUDA runtime that the loaded library is linked with.
std::unique_ptr<Device> cudaDevice();

std::unique_ptr<Device> metalDevice();

} // namespace crosslane::bench
