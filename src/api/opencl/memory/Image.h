#pragma once

#include "api/opencl/memory/ImageShape.h"
#include "api/opencl/memory/MemoryObject.h"
#include "runtime/Resident.h"

namespace crosslane::opencl {

class Image final : public MemoryObject {
public:
  Image(const Origin &origin, Storage storage, const ImageShape &shape, ImageFormat format);

  /// Refuses a buffer too.
  static Image &from(cl_mem handle);

  [[nodiscard]] void *kernelAddress() override { return resident->address(); }
  [[nodiscard]] const ImageShape &shape() const { return texels; }
  [[nodiscard]] ImageFormat format() const { return descriptor.format; }
  /// A command's texels. Refuses a region that is empty or lies outside.
  [[nodiscard]] Box boxAt(const size_t *origin, const size_t *region) const;

private:
  ImageShape texels;
  ImageDescriptor descriptor;
  std::optional<Resident> resident;
};

} // namespace crosslane::opencl
