#include "icd/Vendors.h"

#include "support/Cache.h"
#include "support/Files.h"
#include "support/Prefix.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>
#include <sys/stat.h>
#include <unistd.h>

namespace crosslane::icd {
namespace {

namespace fs = std::filesystem;

using Libraries = std::vector<std::string>;

std::string variableOr(const char *name, const std::string &fallback) {
  const char *value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : fallback;
}

/// In the file system's own order, which is the order in which loaders read them.
std::vector<fs::path> vendorFiles(const fs::path &folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error))
    if (entry->path().extension() == ".icd")
      files.push_back(entry->path());
  return files;
}

Libraries librariesIn(const fs::path &folder) {
  Libraries libraries;
  std::ranges::transform(vendorFiles(folder), std::back_inserter(libraries), libraryNamedBy);
  return libraries;
}

/// ocl-icd takes a folder, one vendor file, or a library.
Libraries chosenLibraries() {
  const fs::path system = variableOr("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
  const fs::path chosen = variableOr("OCL_ICD_VENDORS", system);
  std::error_code error;
  if (is_directory(chosen, error))
    return librariesIn(chosen);
  if (chosen.extension() == ".icd") {
    const bool isInSystem = !chosen.has_parent_path() && exists(system / chosen, error);
    return {libraryNamedBy(isInSystem ? system / chosen : chosen)};
  }
  if (!chosen.has_parent_path())
    return {chosen};
  return exists(chosen, error) ? Libraries{absolute(chosen, error)} : Libraries{};
}

/// The folder says what code to load, so one that another user could have written is not used.
bool isPrivateListOf(const fs::path &folder, const Libraries &libraries) {
  struct stat status{};
  return lstat(folder.c_str(), &status) == 0 && status.st_uid == geteuid() &&
         (status.st_mode & (S_IRWXG | S_IRWXO)) == 0 && librariesIn(folder) == libraries;
}

/// No name sorts a file first, so the files are made empty, and then filled as they are listed.
void writeInListedOrder(const fs::path &folder, const Libraries &libraries) {
  for (size_t index = 0; index < libraries.size(); ++index)
    std::ofstream(folder / (std::to_string(index) + ".icd")).close();
  const auto files = vendorFiles(folder);
  for (size_t index = 0; index < files.size(); ++index)
    std::ofstream(files[index]) << libraries[index] << '\n';
}

/// A folder whose vendor files are listed in the libraries' order; empty if none can be made.
fs::path folderListing(const Libraries &libraries) {
  if (cacheDirectory().empty())
    return {};
  CacheKey key;
  for (const auto &library : libraries)
    key.add(library);
  fs::path folder = cacheDirectory() / "opencl-vendors" / key.text();
  if (isPrivateListOf(folder, libraries))
    return folder;

  createPrivateDirectories(folder.parent_path());
  std::string draft = folder.native() + ".XXXXXX";
  if (mkdtemp(draft.data()) == nullptr)
    return {};
  writeInListedOrder(draft, libraries);
  std::error_code error;
  // If this fails, another process was quicker or the folder there is damaged.
  fs::rename(draft, folder, error);
  if (error && !isPrivateListOf(folder, libraries)) {
    fs::remove_all(folder, error);
    fs::rename(draft, folder, error);
  }
  fs::remove_all(draft, error);
  return isPrivateListOf(folder, libraries) ? folder : fs::path();
}

} // namespace

fs::path platformLibrary() { return prefixDirectory() / "lib/libcrosslane-opencl.so"; }

std::string libraryNamedBy(const fs::path &file) {
  const std::string text = tryReadFile(file).value_or("");
  return text.substr(0, text.find_first_of("\r\n"));
}

Libraries otherVendors() {
  const Libraries chosen = chosenLibraries();
  std::set<std::string> found(chosen.begin(), chosen.end());
  // Khronos's loader reads this list too, and ours stands in for that loader.
  std::istringstream listed(variableOr("OCL_ICD_FILENAMES", ""));
  for (std::string library; std::getline(listed, library, ':');)
    found.insert(library);
  std::erase_if(found, [](const fs::path &library) {
    return library.empty() || library.filename().native().starts_with("libcrosslane-opencl");
  });
  return {found.begin(), found.end()};
}

std::vector<Setting> loaderSettings() {
  Libraries libraries = otherVendors();
  libraries.insert(libraries.begin(), prefixDirectory() / "lib/libcrosslane-opencl-deferred.so");
  const fs::path folder = folderListing(libraries);
  std::vector<Setting> settings = {
      {"OCL_ICD_VENDORS", folder.empty() ? platformLibrary() : folder},
      // By default ocl-icd moves platforms with a GPU to the front.
      {"OCL_ICD_PLATFORM_SORT", variableOr("OCL_ICD_PLATFORM_SORT", "none")}};
  // Khronos's loader puts this list first. The folder has its libraries too.
  if (!variableOr("OCL_ICD_FILENAMES", "").empty() && !folder.empty())
    settings.push_back({"OCL_ICD_FILENAMES", libraries.front()});
  return settings;
}

void offerPlatform() {
  for (const auto &[variable, value] : loaderSettings())
    setenv(variable, value.c_str(), 1);
}

} // namespace crosslane::icd
