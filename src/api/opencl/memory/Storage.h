#pragma once

#include "api/opencl/platform/Context.h"

namespace crosslane::opencl {

/// The bytes of a memory object, which the host and kernels reach at the same address.
class Storage {
public:
  /// Bytes that something else owns.
  explicit Storage(void *borrowed) : start(static_cast<std::byte *>(borrowed)) {}
  /// What the flags ask for: the host's own bytes, or new ones, which may begin as a copy of the
  /// first `hostBytes` of the host's.
  Storage(Context &context, cl_mem_flags flags, size_t bytes, void *host, size_t hostBytes);

  [[nodiscard]] std::byte *data() const { return start; }

private:
  struct Release {
    Device *device;
    void operator()(void *base) const;
  };

  std::unique_ptr<void, Release> owned{nullptr, {}};
  std::byte *start;
};

} // namespace crosslane::opencl
