// The library is loaded when it is asked for, so that a process that times another platform holds
// nothing of Crosslane.
#include "Device.h"

#include <crosslane/metal.h>
#include <dlfcn.h>
#include <map>
#include <stdexcept>
#include <utility>

namespace crosslane::bench {
namespace {

constexpr size_t usualGroup = 256;
constexpr size_t completedStatus = 4;
constexpr size_t privateStorage = 2 << 4;
constexpr size_t pageBytes = 4096;

void *symbol(const char *name) {
  static void *const library = dlopen("$ORIGIN/../lib/libcrosslane-metal.so", RTLD_NOW);
  void *address = library ? dlsym(library, name) : nullptr;
  if (address == nullptr)
    throw std::runtime_error(std::string("libcrosslane-metal.so does not give ") + name);
  return address;
}

template <typename Handle> Handle *require(Handle *made, const std::string &what) {
  if (made == nullptr)
    throw std::runtime_error("Metal could not make " + what);
  return made;
}

#define METAL(function)                                                                            \
  [] {                                                                                             \
    static const auto found = reinterpret_cast<decltype(&(function))>(symbol(#function));          \
    return found;                                                                                  \
  }()

/// An argument's position is its index among the buffers.
class MetalDevice final : public Device {
public:
  std::string description() override { return "Metal"; }

  void load(const std::string &path) override {
    library = require(METAL(cmtlNewLibraryFromFile)(device, path.c_str(), nullptr), path);
    pipelines.clear();
  }

  /// Private, as the other APIs' buffers are: a GPU would fetch a shared one's pages as it runs.
  Buffer allocate(size_t bytes) override {
    return {require(METAL(cmtlNewBuffer)(device, nullptr, bytes, privateStorage), "a buffer"),
            bytes};
  }

  void release(Buffer buffer) noexcept override { releaseObject(buffer.handle); }

  void write(Buffer to, const void *from) override {
    CmtlBuffer *staged = require(METAL(cmtlNewBuffer)(device, from, to.bytes, 0), "a buffer");
    blit(staged, static_cast<CmtlBuffer *>(to.handle), to.bytes);
    finish();
    releaseObject(staged);
  }

  void read(void *to, Buffer from) override {
    CmtlBuffer *staged = require(METAL(cmtlNewBuffer)(device, nullptr, from.bytes, 0), "a buffer");
    blit(static_cast<CmtlBuffer *>(from.handle), staged, from.bytes);
    std::memcpy(to, contentsOf({staged, from.bytes}), from.bytes);
    releaseObject(staged);
  }

  void enqueue(const Launch &launch) override {
    if (commands == nullptr)
      commands = METAL(cmtlNewCommandBuffer)(queue);
    CmtlEncoder *encoder = METAL(cmtlNewComputeEncoder)(commands, false);
    METAL(cmtlComputeSetPipeline)(encoder, pipelineFor(launch.kernel));
    for (size_t index = 0; index < launch.arguments.size(); ++index) {
      const Argument &argument = launch.arguments[index];
      if (argument.isLocal)
        METAL(cmtlComputeSetThreadgroupMemoryLength)(encoder, argument.bytes, 0);
      else if (argument.isBuffer)
        METAL(cmtlComputeSetBuffer)(encoder, reinterpret_cast<CmtlBuffer *>(argument.value), 0,
                                    index);
      else
        METAL(cmtlComputeSetBytes)(encoder, &argument.value, argument.bytes, index);
    }
    const CmtlSize group{launch.group.x == anyGroup ? usualGroup : launch.group.x, launch.group.y,
                         1};
    const CmtlSize groups{divideRoundingUp(launch.items.x, group.width),
                          divideRoundingUp(launch.items.y, group.height), 1};
    METAL(cmtlComputeDispatchThreadgroups)(encoder, groups, group);
    METAL(cmtlEncoderEnd)(encoder);
    releaseObject(encoder);
  }

  void finish() override {
    if (commands == nullptr)
      return;
    METAL(cmtlCommandBufferCommit)(commands);
    METAL(cmtlCommandBufferWaitUntilCompleted)(commands);
    if (METAL(cmtlCommandBufferStatus)(commands) != completedStatus)
      throw std::runtime_error("a command buffer failed");
    releaseObject(std::exchange(commands, nullptr));
  }

  /// A blit between a private buffer and one that is the host's own memory, or is shared.
  std::function<void()> copier(size_t bytes, bool isPinned, bool toDevice) override {
    CmtlBuffer *own = METAL(cmtlNewBuffer)(device, nullptr, bytes, privateStorage);
    CmtlBuffer *host =
        isPinned ? METAL(cmtlNewBufferNoCopy)(device, pageable(bytes), bytes, 0, nullptr, nullptr)
                 : METAL(cmtlNewBuffer)(device, nullptr, bytes, 0);
    return [=, this] {
      blit(toDevice ? host : own, toDevice ? own : host, bytes);
      // A touch of each page brings it to the host, where a program would use it.
      auto *contents = static_cast<volatile char *>(contentsOf({host, bytes}));
      for (size_t offset = 0; offset < bytes && !isPinned; offset += pageBytes)
        contents[offset] = 1;
    };
  }

private:
  void blit(CmtlBuffer *from, CmtlBuffer *to, size_t bytes) {
    if (commands == nullptr)
      commands = METAL(cmtlNewCommandBuffer)(queue);
    CmtlEncoder *encoder = METAL(cmtlNewBlitEncoder)(commands);
    METAL(cmtlBlitCopyBuffer)(encoder, from, 0, to, 0, bytes);
    METAL(cmtlEncoderEnd)(encoder);
    releaseObject(encoder);
  }

  void *contentsOf(Buffer buffer) {
    finish();
    return METAL(cmtlBufferContents)(static_cast<CmtlBuffer *>(buffer.handle));
  }

  CmtlPipeline *pipelineFor(const std::string &kernel) {
    CmtlPipeline *&pipeline = pipelines[kernel];
    if (pipeline == nullptr) {
      CmtlFunction *function =
          require(METAL(cmtlNewFunction)(library, kernel.c_str(), nullptr, 0, nullptr), kernel);
      pipeline = require(METAL(cmtlNewPipeline)(function, 0, nullptr), kernel);
      releaseObject(function);
    }
    return pipeline;
  }

  void (*const releaseObject)(void *) = METAL(cmtlRelease);
  CmtlDevice *const device = require(METAL(cmtlDevice)(), "a device");
  CmtlQueue *const queue = METAL(cmtlNewQueue)(device);
  CmtlLibrary *library = nullptr;
  CmtlCommandBuffer *commands = nullptr;
  std::map<std::string, CmtlPipeline *> pipelines;
};

} // namespace

std::unique_ptr<Device> metalDevice() { return std::make_unique<MetalDevice>(); }

} // namespace crosslane::bench
