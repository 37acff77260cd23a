#include "runtime/Devices.h"

#include "device/cpu/CpuDevice.h"
#include "device/nvidia/GpuDevice.h"
#include "runtime/Recorder.h"
#include "runtime/Settings.h"
#include "tools/check/CheckedDevice.h"
#include "tools/profile/count/Counting.h"

#include <algorithm>
#include <atomic>
#include <charconv>
#include <fmt/format.h>

namespace crosslane {
namespace {

std::unique_ptr<Device> recorded(std::unique_ptr<Device> device) {
  if (Recorder *recorder = Recorder::active())
    recorder->noteDevice(device->traits());
  return device;
}

std::unique_ptr<Device> makeCpu(abi::Engine engine, bool mapsBuffers) {
  cpu::DeviceOptions options = cpu::optionsFromEnvironment(engine);
  if (settings::countSettings())
    options.watch = profile::counterFor;
  std::unique_ptr<Device> device = recorded(cpu::createDevice(options));
  if (settings::checkFolder())
    return check::createCheckedDevice(std::move(device), mapsBuffers);
  return device;
}

template <abi::Engine Engine> std::unique_ptr<Device> createCpu(uint32_t /*ordinal*/) {
  return makeCpu(Engine, /*mapsBuffers=*/true);
}

template <abi::Engine Engine> Device &openCpu(uint32_t /*ordinal*/) {
  // Never destroyed: programs call us from their static destructors.
  static Device *const device = makeCpu(Engine, /*mapsBuffers=*/false).release();
  return *device;
}

std::unique_ptr<Device> makeGpu(uint32_t ordinal, bool isShared) {
  require(!settings::checkFolder(), Fault::InvalidDevice,
          "the checker runs kernels on the CPU; leave out --device and CROSSLANE_DEVICE");
  return recorded(nvidia::createDevice(ordinal, isShared));
}

std::unique_ptr<Device> createGpu(uint32_t ordinal) { return makeGpu(ordinal, /*isShared=*/false); }

Device &openGpu(uint32_t ordinal) {
  static std::mutex mutex;
  static auto &opened = *new std::map<uint32_t, std::unique_ptr<Device>>;
  const std::scoped_lock lock(mutex);
  std::unique_ptr<Device> &device = opened[ordinal];
  if (!device)
    device = makeGpu(ordinal, /*isShared=*/true);
  return *device;
}

constexpr DeviceEntry devices[] = {
    {"cpu", "this machine's cores, a warp to a vector", openCpu<abi::Engine::Vector>,
     createCpu<abi::Engine::Vector>},
    {"reference", "this machine's cores, one thread at a time", openCpu<abi::Engine::Reference>,
     createCpu<abi::Engine::Reference>},
    {"nvidia", "an NVIDIA GPU, through its driver", openGpu, createGpu, nvidia::countGpus},
};

std::atomic_flag reported;

/// Says why it fails, the first time.
decltype(auto) reporting(const auto &open) {
  try {
    return open();
  } catch (const Error &error) {
    if (!reported.test_and_set())
      reportError(error.what());
    throw;
  }
}

/// Empty unless the text is numbers with commas between.
std::vector<uint32_t> numbersIn(std::string_view text) {
  std::vector<uint32_t> numbers;
  for (const char *at = text.begin(); numbers.size() < mostSelectedDevices;) {
    const auto [end, error] = std::from_chars(at, text.end(), numbers.emplace_back());
    if (error == std::errc() && end == text.end())
      return numbers;
    if (error != std::errc() || *end != ',')
      break;
    at = end + 1;
  }
  return {};
}

std::vector<Device *> openAll(const DeviceChoice &choice) {
  std::vector<Device *> opened = {&choice.open()};
  for (const uint32_t ordinal : choice.others.value_or(std::vector<uint32_t>())) {
    Device *shared = &choice.kind.open(ordinal);
    const bool isRepeat = std::ranges::find(opened, shared) != opened.end();
    opened.push_back(isRepeat ? choice.kind.create(ordinal).release() : shared);
  }
  const uint32_t unlisted = choice.others || !choice.kind.count ? 0 : choice.kind.count();
  for (uint32_t ordinal = 1; ordinal < unlisted && opened.size() < mostSelectedDevices; ++ordinal)
    try {
      opened.push_back(&choice.kind.open(ordinal));
    } catch (const Error &) { // NOLINT(bugprone-empty-catch): `crosslane devices` says why.
    }
  return opened;
}

} // namespace

std::span<const DeviceEntry> deviceTable() { return devices; }

DeviceChoice findDevice(std::string_view id) {
  const std::string_view kind = id.substr(0, id.find(':'));
  const std::vector<uint32_t> numbers = numbersIn(id.substr(std::min(kind.size() + 1, id.size())));
  std::vector<std::string> ids;
  for (const DeviceEntry &entry : devices) {
    if (entry.id == id)
      return {entry};
    if (entry.id == kind && entry.count && !numbers.empty())
      return {entry, numbers.front(), std::vector(numbers.begin() + 1, numbers.end())};
    ids.push_back(fmt::format("{}{}", entry.id, entry.count ? "[:N,...]" : ""));
  }
  throw Error(Fault::InvalidDevice,
              fmt::format("there is no device '{}'; --device and CROSSLANE_DEVICE take one of: {}",
                          id, fmt::join(ids, ", ")));
}

DeviceChoice chosenDevice() {
  if (const std::optional<std::string_view> id = settings::device())
    return findDevice(*id);
  return findDevice(!settings::checkFolder() && nvidia::countGpus() != 0 ? "nvidia" : "cpu");
}

Device &selectedDevice() {
  static Device &device = reporting([]() -> Device & { return chosenDevice().open(); });
  return device;
}

std::span<Device *const> selectedDevices() {
  static const auto &all = *new std::vector(reporting([] { return openAll(chosenDevice()); }));
  return all;
}

std::unique_ptr<Device> createPrivateDevice() {
  return reporting([] {
    const DeviceChoice choice = chosenDevice();
    return choice.kind.create(choice.ordinal);
  });
}

} // namespace crosslane
