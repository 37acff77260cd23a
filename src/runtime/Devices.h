#pragma once

#include "runtime/Device.h"

#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace crosslane {

/// A row of the device table.
struct DeviceEntry {
  std::string_view id;
  std::string_view summary;
  /// Opens the device on first use. It is never destroyed. Throws InvalidSetting, or InvalidDevice
  /// with the reason and the cure.
  Device &(*open)(uint32_t ordinal);
  /// Another device of the kind, with its own memory, limits and sticky fault. It is for an API
  /// that lets the host map any buffer.
  std::unique_ptr<Device> (*create)(uint32_t ordinal);
  /// How many there are that work, for a kind that is named as in `nvidia:1`; else null.
  uint32_t (*count)() = nullptr;
};

struct DeviceChoice {
  const DeviceEntry &kind;
  uint32_t ordinal = 0;
  /// The rest of a list such as `nvidia:2,0,1`. None if no number was given.
  std::optional<std::vector<uint32_t>> others;

  [[nodiscard]] Device &open() const { return kind.open(ordinal); }
};

/// Every kind of device.
std::span<const DeviceEntry> deviceTable();

/// Throws InvalidDevice, with a message that lists the choices.
DeviceChoice findDevice(std::string_view id);

/// What CROSSLANE_DEVICE names. Without it, a GPU if one works and no tool watches, else the CPU.
DeviceChoice chosenDevice();

/// Opens that. Throws InvalidDevice or InvalidSetting, and reports that the first time.
Device &selectedDevice();

constexpr size_t mostSelectedDevices = 16;

/// That, and the others of its list; without numbers, every GPU that works. A number that is given
/// again makes another device on the same GPU. Throws as selectedDevice does.
std::span<Device *const> selectedDevices();

/// Another device of the selected kind, for an API that must not suffer from another's faults and
/// resets. Throws as selectedDevice does.
std::unique_ptr<Device> createPrivateDevice();

} // namespace crosslane
