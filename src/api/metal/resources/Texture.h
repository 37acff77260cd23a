#pragma once

#include "api/metal/resources/Buffer.h"
#include "runtime/Resident.h"

namespace crosslane::metal {

/// A box of texels, as a copy takes it.
struct Texels {
  std::byte *start;
  Extent extent;
  Pitch pitch;
};

/// The pitch of texels in a buffer or the host's memory, where 0 stands for no padding.
Pitch linearPitch(const Extent &extent, size_t bytesPerRow, size_t bytesPerImage);

class Texture final : public Resource {
public:
  explicit Texture(const CmtlTextureDescriptor &settings);
  Texture(const CmtlTextureDescriptor &settings, Ref<Buffer> storage, size_t offset,
          size_t bytesPerRow);

  static size_t bytesFor(const CmtlTextureDescriptor &settings);
  [[nodiscard]] size_t allocatedBytes() const override;
  bool moveToDevice(Queue &queue) override { return storage->moveToDevice(queue); }

  [[nodiscard]] Ref<Texture> view(size_t pixelFormat, size_t type, size_t firstSlice,
                                  size_t slices) const;
  /// Refuses a region that does not lie inside.
  [[nodiscard]] Texels texels(const CmtlRegion &region, size_t level, size_t slice) const;
  /// The shading language's name for its type, without "texture" or "depth": "2d_array".
  [[nodiscard]] std::string_view shape() const;
  /// What a kernel is given.
  [[nodiscard]] uint64_t address() const {
    return reinterpret_cast<uintptr_t>(resident->address());
  }

  const CmtlTextureDescriptor settings;
  ImageDescriptor image;

private:
  Ref<Buffer> storage;
  std::optional<Resident> resident;
};

} // namespace crosslane::metal
