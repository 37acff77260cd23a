// What the kernel's files say of GPUs. `root` is "/" but in tests.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace crosslane::nvidia {

/// What keeps this user from NVIDIA's driver, and its cure.
std::optional<std::string> obstacleIn(const std::filesystem::path &root);

/// Such as "an AMD GPU at PCI 0000:03:00.0".
std::vector<std::string> otherGpusIn(const std::filesystem::path &root);

} // namespace crosslane::nvidia
