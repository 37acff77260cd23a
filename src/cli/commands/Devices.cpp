#include "runtime/Devices.h"

#include "cli/commands/Commands.h"
#include "cli/commands/Units.h"
#include "cli/system/Process.h"
#include "device/nvidia/Survey.h"
#include "icd/Vendors.h"
#include "runtime/Settings.h"

#include <fmt/format.h>

namespace crosslane::cli {

namespace {

void listDevice(const DeviceChoice &device, const DeviceChoice &chosen) {
  const DeviceTraits &traits = device.open().traits();
  const bool isChosen = &device.kind == &chosen.kind && device.ordinal == chosen.ordinal;
  fmt::print("{}{}\n  {}\n  {}\n", traits.id, isChosen ? " (selected)" : "", traits.name,
             device.kind.summary);
  fmt::print("  cores: {}; memory: {}; a block: up to {} threads and {} of shared memory\n",
             traits.cores, formatBytes(traits.memoryBytes), traits.maxBlockThreads,
             formatBytes(traits.sharedBytes));
}

Words unsupportedGpus() {
  Words gpus = nvidia::otherGpusIn("/");
  for (std::string &gpu : gpus)
    gpu += " is not supported yet, and runs no kernels";
  return gpus;
}

} // namespace

void selectDevice(const std::string &name) {
  // A wrong name is refused before anything is built. The default is left to the program, as
  // finding it loads a GPU's driver.
  if (const auto given = name.empty() ? environmentValue("CROSSLANE_DEVICE") : name)
    findDevice(*given);
  // Under the profiler, the run that counts stays on the CPU.
  if (!name.empty() && !settings::countSettings())
    setenv("CROSSLANE_DEVICE", name.c_str(), 1);
}

std::string describeGpus() {
  Words facts = unsupportedGpus();
  try {
    facts.insert(facts.begin(), findDevice("nvidia").open().traits().name + " works");
  } catch (const Error &obstacle) {
    facts.insert(facts.begin(), obstacle.what());
  }
  return fmt::to_string(fmt::join(facts, "; "));
}

void listDevices() {
  const DeviceChoice chosen = chosenDevice();
  for (const DeviceEntry &entry : deviceTable())
    for (uint32_t ordinal = 0; ordinal == 0 || (entry.count && ordinal < entry.count()); ++ordinal)
      try {
        listDevice({entry, ordinal}, chosen);
      } catch (const Error &obstacle) {
        if (!entry.count)
          throw;
        fmt::print("{}:{} (not usable)\n  {}\n", entry.id, ordinal, obstacle.what());
      }
  for (const std::string &gpu : unsupportedGpus())
    fmt::print("{}\n", gpu);
  fmt::print("\nOpenCL programs see the selected device in the platform Crosslane.\n");
  for (const auto &library : icd::otherVendors())
    fmt::print("  a later platform: {}\n", library);
}

} // namespace crosslane::cli
