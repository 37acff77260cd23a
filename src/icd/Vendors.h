// How an ICD loader is made to list Crosslane first and the machine's other platforms after it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace crosslane::icd {

/// Our OpenCL platform.
std::filesystem::path platformLibrary();

/// The library that an `.icd` file names; empty if it cannot be read.
std::string libraryNamedBy(const std::filesystem::path &file);

/// The libraries that the environment, or else the system, offers to a loader, but for Crosslane's.
std::vector<std::string> otherVendors();

struct Setting {
  const char *variable;
  std::string value;
};

/// What puts Crosslane ahead of otherVendors(). That takes a folder in the cache; where none can be
/// written, Crosslane is the only platform.
std::vector<Setting> loaderSettings();

/// Gives this process and its children the loaderSettings().
void offerPlatform();

} // namespace crosslane::icd
