#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace crosslane {

/// Nothing unless the path names a regular file that can be read.
std::optional<std::string> tryReadFile(const std::filesystem::path &path);

/// Whether the path names anything that we may look at.
bool isPresent(const std::filesystem::path &path);

/// Makes the folder and any missing parents, for this user alone. Failure shows when it is used.
void createPrivateDirectories(const std::filesystem::path &path);

} // namespace crosslane
