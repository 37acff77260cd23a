#include "cli/building/Metalium.h"

#include "cli/system/Process.h"
#include "support/Prefix.h"

#include <algorithm>

namespace crosslane::cli {
namespace {

Path metaliumDirectory() { return toolkitDirectory() / "metalium"; }

bool isStandardBefore20(std::string_view flag) {
  return flag.starts_with("-std=") && flag.find("++2") == std::string_view::npos;
}

} // namespace

bool isMetaliumHeader(std::string_view name) {
  return name.starts_with("tt-metalium/") ||
         ((name.starts_with("tt_metal/") || name.starts_with("tt_stl/")) &&
          isPresent(metaliumDirectory() / "include" / name));
}

bool holdsMetaliumHeaders(const Path &folder) {
  return isPresent(folder / "tt-metalium/host_api.hpp") ||
         isPresent(folder / "tt_metal/host_api.hpp") ||
         (isPresent(folder / "host_api.hpp") && isPresent(folder / "impl/device/device.hpp"));
}

void addMetalium(BuildPlan &plan) {
  for (SourceJob &job : plan.jobs) {
    if (job.language == Language::C)
      continue;
    std::erase_if(job.flags, isStandardBefore20);
    // These come first, so that the user's own flags win. tt-metal's examples narrow values in
    // their lists of arguments.
    job.flags.insert(job.flags.begin(), {"-std=gnu++20", "-Wno-c++11-narrowing", "-isystem",
                                         metaliumDirectory() / "include"});
    if (plan.metalium.usesOlderBfloat16)
      job.flags.emplace_back("-DCROSSLANE_TT_TRUNCATING_BFLOAT16");
  }
}

Words metaliumLibraries() {
  const Path folder = metaliumDirectory() / "lib";
  return {"-lcrosslane-tt", folder / "libfmt.so", forLinker("-rpath=" + folder.native())};
}

} // namespace crosslane::cli
