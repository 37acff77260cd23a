#pragma once

#include "api/metal/base/Boundary.h"
#include "api/metal/resources/Resource.h"

namespace crosslane::metal {

class Buffer final : public Resource {
public:
  /// A copy of `contents`, or zeros if that is null.
  Buffer(const void *contents, size_t bytes, size_t options);
  /// The program's own memory.
  Buffer(void *memory, size_t bytes, size_t options, std::function<void()> giveBack);
  ~Buffer() override;

  [[nodiscard]] size_t allocatedBytes() const override { return bytes; }
  [[nodiscard]] bool migrates() const { return !giveBack && storageMode() != StorageMode::Private; }
  bool moveToDevice(Queue &queue) override;
  /// The start of a range. Refuses one that does not lie inside; `user` says whose it is.
  [[nodiscard]] std::byte *range(size_t offset, size_t length, std::string_view user) const;

  const size_t bytes;
  std::byte *const data;
  /// Whether the host has had its address since it last went to the device.
  std::atomic<bool> mayBeOnHost = true;

private:
  bool isRegistered = false;
  std::function<void()> giveBack;
};

} // namespace crosslane::metal
