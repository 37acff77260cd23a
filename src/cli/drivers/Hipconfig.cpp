#include "cli/drivers/Hipconfig.h"

#include "cli/drivers/Banners.h"
#include "cli/system/Failure.h"
#include "support/Prefix.h"

#include <algorithm>

namespace crosslane::cli {

int runHipconfig(const Words &arguments) {
  const std::string root = toolkitDirectory();
  const std::pair<std::string_view, std::string> answers[] = {
      {"--version -v", fmt::format("{}.0", hipRelease)},
      {"--path -p", root},
      {"--rocmpath -R", root},
      {"--hipclangpath -l", root + "/bin"},
      {"--platform -P", "amd"},
      {"--compiler -c", "clang"},
      {"--runtime -r", "rocclr"},
      {"--cpp_config -C", "-D__HIP_PLATFORM_AMD__= -I" + root + "/include"},
      {"--newline -n", "\n"}};
  if (arguments.empty())
    fail("hipconfig takes --version, --path, --rocmpath, --platform, --compiler or --cpp_config");
  for (const auto &argument : arguments) {
    const auto *answer = std::ranges::find_if(answers, [&](const auto &row) {
      return std::ranges::count(split(row.first, " "), argument) != 0;
    });
    if (answer == std::end(answers))
      fail("unknown option '{}'", argument);
    fmt::print("{}", answer->second);
  }
  return 0;
}

int runAgentEnumerator() {
  fmt::print("gfx1100\n");
  return 0;
}

} // namespace crosslane::cli
