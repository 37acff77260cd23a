#include "device/nvidia/Survey.h"

#include <fmt/format.h>
#include <fstream>
#include <unistd.h>

namespace crosslane::nvidia {
namespace {

using Path = std::filesystem::path;

constexpr std::string_view nvidiaVendor = "0x10de";
constexpr std::pair<std::string_view, std::string_view> otherVendors[] = {
    {"0x1002", "an AMD"}, {"0x8086", "an Intel"}, {"0x1ed5", "a Moore Threads"}};

std::string wordIn(const Path &file) {
  std::string word;
  std::ifstream(file) >> word;
  return word;
}

/// The addresses of the vendor's display controllers and accelerators.
std::vector<std::string> gpusOf(const Path &root, std::string_view vendor) {
  std::vector<std::string> addresses;
  std::error_code absence;
  for (const Path &device :
       std::filesystem::directory_iterator(root / "sys/bus/pci/devices", absence))
    if (wordIn(device / "vendor") == vendor)
      if (const std::string kind = wordIn(device / "class");
          kind.starts_with("0x03") || kind.starts_with("0x12"))
        addresses.push_back(device.filename());
  std::ranges::sort(addresses);
  return addresses;
}

bool isThere(const Path &file) { return access(file.c_str(), F_OK) == 0; }

} // namespace

std::optional<std::string> obstacleIn(const Path &root) {
  const Path control = root / "dev/nvidiactl";
  if (isThere(control) && access(control.c_str(), R_OK | W_OK) != 0)
    return fmt::format("this user may not open {0}; join the group that `ls -l {0}` shows (sudo "
                       "usermod -aG video $USER), and log in again",
                       control.native());
  // The driver makes its files on first use. Windows lends its GPU to Linux through the second.
  if (isThere(control) || isThere(root / "proc/driver/nvidia") || isThere(root / "dev/dxg"))
    return std::nullopt;
  if (const std::vector<std::string> gpus = gpusOf(root, nvidiaVendor); !gpus.empty())
    return fmt::format("the NVIDIA GPU at PCI {} has no driver; install one (on Debian: sudo apt "
                       "install nvidia-driver), or give a container --gpus all",
                       gpus.front());
  return "this machine has no NVIDIA GPU";
}

std::vector<std::string> otherGpusIn(const Path &root) {
  std::vector<std::string> found;
  for (const auto &[vendor, name] : otherVendors)
    for (const std::string &address : gpusOf(root, vendor))
      found.push_back(fmt::format("{} GPU at PCI {}", name, address));
  return found;
}

} // namespace crosslane::nvidia
