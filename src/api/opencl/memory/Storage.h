#pragma once

#include "api/opencl/platform/Context.h"

namespace crosslane::opencl {

/// The bytes of a memory object. On a GPU, the host maps a second copy of them.
class Storage {
public:
  /// Bytes that something else owns.
  explicit Storage(void *borrowed) : start(static_cast<std::byte *>(borrowed)), onHost(start) {}
  /// What the flags ask for: the host's own bytes, or new ones, which may begin as a copy of the
  /// first `hostBytes` of the host's.
  Storage(Context &context, cl_mem_flags flags, size_t bytes, void *host, size_t hostBytes);

  [[nodiscard]] std::byte *data() const { return start; }
  /// Where the host maps them. The first call may allocate it.
  [[nodiscard]] std::byte *hostData(size_t bytes) const;

private:
  Device *device = nullptr;
  std::shared_ptr<void> owned;
  std::byte *start;
  mutable std::shared_ptr<void> mirror;
  mutable std::byte *onHost;
};

} // namespace crosslane::opencl
