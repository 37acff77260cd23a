#include "device/nvidia/DriverLibrary.h"

#include "support/Files.h"

#include <dlfcn.h>
#include <ranges>
#include <vector>

namespace crosslane::nvidia {
namespace {

constexpr std::string_view libraryName = "/libcuda.so.1";

/// Where the loader would look, in its order.
std::vector<std::string> candidates() {
  std::vector<std::string> paths;
  const char *folders = std::getenv("LD_LIBRARY_PATH");
  for (const auto folder : std::views::split(std::string_view(folders ? folders : ""), ':'))
    if (!folder.empty())
      paths.emplace_back(folder.begin(), folder.end()) += libraryName;
  // Whatever its version, the cache holds each library's path as a string.
  const std::string cache = tryReadFile("/etc/ld.so.cache").value_or("");
  for (const auto piece : std::views::split(cache, '\0'))
    if (const std::string_view text(piece.begin(), piece.end()); text.ends_with(libraryName))
      paths.emplace_back(text.substr(text.find('/')));
  return paths;
}

} // namespace

void *openDriverLibrary(std::string &reason) {
  reason = "libcuda.so.1 was not found";
  for (const std::string &path : candidates()) {
    std::error_code missing;
    const std::filesystem::path file = std::filesystem::canonical(path, missing);
    if (missing || file.filename().native().starts_with("libcrosslane"))
      continue;
    if (void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL))
      return library;
    reason = dlerror();
  }
  return nullptr;
}

} // namespace crosslane::nvidia
