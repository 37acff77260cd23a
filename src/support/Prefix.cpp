#include "support/Prefix.h"

#include <dlfcn.h>
#include <link.h>

namespace crosslane {
namespace {

std::filesystem::path containingBinary() {
  Dl_info info;
  void *map = nullptr;
  dladdr1(reinterpret_cast<void *>(&containingBinary), &info, &map, RTLD_DL_LINKMAP);
  const char *name = static_cast<link_map *>(map)->l_name;
  return std::filesystem::canonical(*name != '\0' ? name : "/proc/self/exe");
}

std::filesystem::path findPrefix() {
  const std::filesystem::path above = containingBinary().parent_path().parent_path();
  return above.native().ends_with("/lib/crosslane/toolkit")
             ? above.parent_path().parent_path().parent_path()
             : above;
}

} // namespace

const std::filesystem::path &prefixDirectory() {
  // Never destroyed: programs call us from their static destructors.
  static const auto &prefix = *new std::filesystem::path(findPrefix());
  return prefix;
}

} // namespace crosslane
