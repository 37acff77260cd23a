#pragma once

#include "api/opencl/memory/MemoryObject.h"

namespace crosslane::opencl {

/// A buffer or a sub-buffer.
class Buffer final : public MemoryObject {
public:
  Buffer(const Origin &origin, Storage storage, size_t bytes)
      : MemoryObject(origin, CL_MEM_OBJECT_BUFFER, std::move(storage), bytes) {}

  /// Refuses an image too.
  static Buffer &from(cl_mem handle);

  [[nodiscard]] void *kernelAddress() override { return data(); }
  /// Refuses bytes that lie outside.
  [[nodiscard]] Box line(size_t offset, size_t bytes) const;
};

} // namespace crosslane::opencl
