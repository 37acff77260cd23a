#pragma once

#include "runtime/Device.h"

#include <span>
#include <string_view>

namespace crosslane {

/// A row of the device table.
struct DeviceEntry {
  std::string_view id;
  std::string_view summary;
  /// Opens the device on first use. It is never destroyed. Throws InvalidSetting.
  Device &(*open)();
  /// Another device of the kind, with its own memory, limits and sticky fault. It is for an API
  /// that lets the host map any buffer.
  std::unique_ptr<Device> (*create)();
};

/// Every kind of device, the default first.
std::span<const DeviceEntry> deviceTable();

/// Throws InvalidDevice, with a message that lists the choices.
const DeviceEntry &findDevice(std::string_view id);

/// The device that CROSSLANE_DEVICE names, or the default. Throws InvalidDevice or InvalidSetting,
/// and reports that the first time.
Device &selectedDevice();

/// Another device of the selected kind, for an API that must not suffer from another's faults and
/// resets. It shares the cores. Throws as selectedDevice does.
std::unique_ptr<Device> createPrivateDevice();

} // namespace crosslane
