#include "runtime/Devices.h"

#include "cli/commands/Commands.h"
#include "cli/commands/Units.h"
#include "cli/system/Process.h"
#include "icd/Vendors.h"

#include <fmt/core.h>

namespace crosslane::cli {

const DeviceEntry &chosenDevice() {
  const auto name = environmentValue("CROSSLANE_DEVICE");
  return name ? findDevice(*name) : deviceTable().front();
}

void selectDevice(const std::string &name) {
  if (!name.empty())
    setenv("CROSSLANE_DEVICE", name.c_str(), 1);
  chosenDevice(); // A wrong name is refused before anything is built.
}

void listDevices() {
  const DeviceEntry &chosen = chosenDevice();
  for (const auto &entry : deviceTable()) {
    const DeviceTraits &traits = entry.open().traits();
    fmt::print("{}{}\n  {}\n  {}\n", entry.id, &entry == &chosen ? " (selected)" : "", traits.name,
               entry.summary);
    fmt::print("  cores: {}; memory: {}; a block: up to {} threads and {} of shared memory\n",
               traits.cores, formatBytes(traits.memoryBytes), traits.maxBlockThreads,
               formatBytes(traits.sharedBytes));
  }
  fmt::print("\nOpenCL programs see the selected device in the platform Crosslane.\n");
  for (const auto &library : icd::otherVendors())
    fmt::print("  a later platform: {}\n", library);
}

} // namespace crosslane::cli
