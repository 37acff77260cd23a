#include "api/metal/commands/Bindings.h"
#include "api/metal/commands/Encoder.h"
#include "api/metal/commands/Shapes.h"

#include <cstring>

namespace crosslane::metal {
namespace {

/// What setBytes was given.
struct InlineBytes final : Object {
  /// Aligned for any of a kernel's types.
  struct alignas(64) Line {
    std::array<std::byte, 64> bytes;
  };

  InlineBytes(const void *bytes, size_t length)
      : Object("MTLBuffer"), lines((length / sizeof(Line)) + 1) {
    std::memcpy(lines.data(), bytes, length);
  }

  std::vector<Line> lines;
};

auto &slot(auto &slots, size_t index, const char *noun) {
  if (index >= slots.size())
    refuse("check the order of the call's arguments: the index comes last",
           "{} index {} is past the last, {}", noun, index, slots.size() - 1);
  return slots[index];
}

class ComputeEncoder final : public Encoder {
public:
  ComputeEncoder(CommandBuffer &commands, bool isConcurrent)
      : Encoder("MTLComputeCommandEncoder", commands, "computeCommandEncoder"),
        isConcurrent(isConcurrent) {}

  /// The command buffer keeps the object, if there is one.
  template <typename Type> Type *use(const void *handle) {
    auto *object = objectOrNull<Type>(handle);
    if (object)
      commands->keep(object);
    return object;
  }

  void setBytes(const void *bytes, size_t length, size_t index) {
    if (length > maxInlineBytes)
      refuse("put the data in a buffer", "setBytes is given {} bytes, and the limit is {}", length,
             maxInlineBytes);
    BufferBinding &binding = slot(bindings.buffers, index, "buffer") = {};
    if (!bytes)
      return;
    const auto copy = make<InlineBytes>(bytes, length);
    commands->keep(copy);
    binding = {copy.get(), copy->lines.front().bytes.data(), length, 0, /*isInline=*/true};
  }

  /// `setGrid` completes the Dispatch.
  void dispatch(const CmtlSize &threadgroup, const auto &setGrid) {
    if (!pipeline)
      refuse("call setComputePipelineState before the dispatch", "the dispatch has no pipeline");
    Dispatch step = bindings.bind(pipeline->kernel());
    step.isConcurrent = isConcurrent;
    setThreadgroup(step.launch, *pipeline, threadgroup);
    setGrid(step);
    commands->add(std::move(step));
  }

  /// A serial encoder has one after each dispatch.
  void addBarrier() {
    if (isConcurrent)
      commands->add(Barrier());
  }

  void end() override {
    addBarrier();
    Encoder::end();
  }

  const bool isConcurrent;
  Pipeline *pipeline = nullptr;
  Bindings bindings;
};

void compute(CmtlEncoder *encoder, const auto &body, const char *function = __builtin_FUNCTION()) {
  encodeWith<ComputeEncoder>(encoder, body, function);
}

} // namespace
} // namespace crosslane::metal

using namespace crosslane::metal;

CmtlEncoder *cmtlNewComputeEncoder(CmtlCommandBuffer *commands, bool concurrent) {
  return with<CommandBuffer>(
      commands, [&](auto &self) { return publish(make<ComputeEncoder>(self, concurrent)); });
}

bool cmtlComputeIsConcurrent(const CmtlEncoder *encoder) {
  return with<ComputeEncoder>(encoder, &ComputeEncoder::isConcurrent);
}

void cmtlComputeSetPipeline(CmtlEncoder *encoder, CmtlPipeline *pipeline) {
  compute(encoder, [&](ComputeEncoder &self) { self.pipeline = self.use<Pipeline>(pipeline); });
}

void cmtlComputeSetBuffer(CmtlEncoder *encoder, CmtlBuffer *buffer, size_t offset, size_t index) {
  compute(encoder, [&](ComputeEncoder &self) {
    const Buffer *given = self.use<Buffer>(buffer);
    slot(self.bindings.buffers, index, "buffer") =
        given ? BufferBinding{given, given->data, given->bytes, offset} : BufferBinding();
  });
}

void cmtlComputeSetBufferOffset(CmtlEncoder *encoder, size_t offset, size_t index) {
  compute(encoder, [&](ComputeEncoder &self) {
    BufferBinding &binding = slot(self.bindings.buffers, index, "buffer");
    if (!binding.owner)
      refuse("call setBuffer with that index first",
             "setBufferOffset is called for index {}, where no buffer is bound", index);
    binding.offset = offset;
  });
}

void cmtlComputeSetBytes(CmtlEncoder *encoder, const void *bytes, size_t length, size_t index) {
  compute(encoder, [&](ComputeEncoder &self) { self.setBytes(bytes, length, index); });
}

void cmtlComputeSetThreadgroupMemoryLength(CmtlEncoder *encoder, size_t length, size_t index) {
  compute(encoder, [&](ComputeEncoder &self) {
    if (length > maxThreadgroupBytes)
      refuse("use smaller tiles; the limit is the device's maxThreadgroupMemoryLength",
             "{} bytes of threadgroup memory are set, and the limit is {}", length,
             maxThreadgroupBytes);
    if (length % threadgroupGranule != 0)
      report({fmt::format("a threadgroup memory length of {} is no multiple of {}", length,
                          threadgroupGranule),
              "round it up", /*isTolerated=*/true});
    slot(self.bindings.threadgroupBytes, index, "threadgroup memory") = length;
  });
}

void cmtlComputeSetTexture(CmtlEncoder *encoder, CmtlTexture *texture, size_t index) {
  compute(encoder, [&](ComputeEncoder &self) {
    slot(self.bindings.textures, index, "texture") = self.use<Texture>(texture);
  });
}

void cmtlComputeSetSampler(CmtlEncoder *encoder, CmtlSampler *sampler, size_t index) {
  compute(encoder, [&](ComputeEncoder &self) {
    slot(self.bindings.samplers, index, "sampler") = self.use<Sampler>(sampler);
  });
}

void cmtlComputeDispatchThreadgroups(CmtlEncoder *encoder, CmtlSize threadgroups,
                                     CmtlSize threadsPerThreadgroup) {
  compute(encoder, [&](ComputeEncoder &self) {
    self.dispatch(threadsPerThreadgroup,
                  [&](Dispatch &step) { setGridOfThreadgroups(step.launch, threadgroups); });
  });
}

void cmtlComputeDispatchThreads(CmtlEncoder *encoder, CmtlSize threads,
                                CmtlSize threadsPerThreadgroup) {
  compute(encoder, [&](ComputeEncoder &self) {
    self.dispatch(threadsPerThreadgroup,
                  [&](Dispatch &step) { setGridOfThreads(step.launch, threads); });
  });
}

void cmtlComputeDispatchIndirect(CmtlEncoder *encoder, CmtlBuffer *buffer, size_t offset,
                                 CmtlSize threadsPerThreadgroup) {
  compute(encoder, [&](ComputeEncoder &self) {
    auto &counts = required<Buffer>(buffer, "indirect buffer");
    self.commands->keep(&counts);
    if (offset % sizeof(uint32_t) != 0)
      refuse("an offset counts bytes, not elements",
             "the indirect buffer's offset of {} is no multiple of 4", offset);
    self.dispatch(threadsPerThreadgroup, [&](Dispatch &step) {
      step.indirectGrid = counts.range(offset, sizeof step.launch.grid, "the indirect dispatch");
    });
  });
}

void cmtlComputeMemoryBarrier(CmtlEncoder *encoder) {
  compute(encoder, [](ComputeEncoder &self) { self.addBarrier(); });
}
