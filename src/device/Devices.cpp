#include "runtime/Devices.h"

#include "device/Settings.h"
#include "device/cpu/CpuDevice.h"
#include "tools/check/CheckedDevice.h"

#include <atomic>
#include <fmt/format.h>

namespace crosslane {
namespace {

std::unique_ptr<Device> makeCpu(abi::Engine engine, bool mapsBuffers) {
  std::unique_ptr<Device> device = cpu::createDevice(cpu::optionsFromEnvironment(engine));
  if (settings::checkFolder())
    return check::createCheckedDevice(std::move(device), mapsBuffers);
  return device;
}

template <abi::Engine Engine> std::unique_ptr<Device> createCpu() {
  return makeCpu(Engine, /*mapsBuffers=*/true);
}

template <abi::Engine Engine> Device &openCpu() {
  // Never destroyed: programs call us from their static destructors.
  static Device *const device = makeCpu(Engine, /*mapsBuffers=*/false).release();
  return *device;
}

constexpr DeviceEntry devices[] = {
    {"cpu", "this machine's cores, a warp to a vector", openCpu<abi::Engine::Vector>,
     createCpu<abi::Engine::Vector>},
    {"reference", "this machine's cores, one thread at a time", openCpu<abi::Engine::Reference>,
     createCpu<abi::Engine::Reference>},
};

Device &openSelected() {
  static std::atomic_flag reported;
  try {
    const std::optional<std::string_view> id = settings::device();
    return (id ? findDevice(*id) : devices[0]).open();
  } catch (const Error &error) {
    if (!reported.test_and_set())
      reportError(error.what());
    throw;
  }
}

} // namespace

std::span<const DeviceEntry> deviceTable() { return devices; }

const DeviceEntry &findDevice(std::string_view id) {
  std::vector<std::string_view> ids;
  for (const DeviceEntry &entry : devices) {
    if (entry.id == id)
      return entry;
    ids.push_back(entry.id);
  }
  throw Error(Fault::InvalidDevice,
              fmt::format("there is no device '{}'; --device and CROSSLANE_DEVICE take one of: {}",
                          id, fmt::join(ids, ", ")));
}

Device &selectedDevice() {
  static Device &device = openSelected();
  return device;
}

std::unique_ptr<Device> createPrivateDevice() {
  return findDevice(selectedDevice().traits().id).create();
}

} // namespace crosslane
