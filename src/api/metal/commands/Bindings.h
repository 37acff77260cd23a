#pragma once

#include "api/metal/base/Limits.h"
#include "api/metal/commands/Steps.h"
#include "api/metal/resources/Sampler.h"
#include "api/metal/resources/Texture.h"

namespace crosslane::metal {

struct BufferBinding {
  /// A buffer, or the copy that setBytes made. Null if nothing is bound.
  const Object *owner = nullptr;
  std::byte *data = nullptr;
  size_t bytes = 0;
  size_t offset = 0;
  bool isInline = false;
};

/// A compute encoder's slots. Its command buffer keeps what they point to.
struct Bindings {
  /// The kernel's arguments and threadgroup memory. Refuses what is missing or does not fit.
  [[nodiscard]] Dispatch bind(Kernel &kernel) const;

  std::array<BufferBinding, bufferSlots> buffers;
  std::array<std::optional<size_t>, threadgroupSlots> threadgroupBytes;
  std::array<const Texture *, textureSlots> textures{};
  std::array<const Sampler *, samplerSlots> samplers{};
};

} // namespace crosslane::metal
