// For APIs whose objects live in the host's memory, on a device whose kernels cannot read that.
#pragma once

#include "runtime/Device.h"
#include "sampling/Image.h"

namespace crosslane {

/// Each has ended when it returns, and waits for no other work.
void transferNow(Device &device, const Copy &copy);
void transferNow(Device &device, const Fill &fill);

/// Bytes that do not change, where kernels can read them: the host's own, which must then outlive
/// this, or else a copy.
class Resident {
public:
  Resident(Device &device, const void *bytes, size_t size);
  /// With the table that it points to.
  Resident(Device &device, const ImageDescriptor &image);

  [[nodiscard]] void *address() const { return place.get(); }

private:
  std::shared_ptr<void> place;
  std::shared_ptr<void> table;
};

} // namespace crosslane
