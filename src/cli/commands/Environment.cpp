#include "cli/commands/Commands.h"
#include "cli/system/Process.h"
#include "support/Prefix.h"

#include <fmt/core.h>

namespace crosslane::cli {
namespace {

enum class Setting : uint8_t { Replace, Prepend };

struct Variable {
  const char *name;
  /// Within the toolkit.
  std::string_view path;
  Setting setting = Setting::Replace;
};

constexpr Variable variables[] = {
    {"PATH", "/bin", Setting::Prepend},
    {"LD_LIBRARY_PATH", "/lib64", Setting::Prepend},
    // The linker records this one, so what the host compiler links runs outside the environment.
    {"LD_RUN_PATH", "/lib64", Setting::Prepend},
    {"PKG_CONFIG_PATH", "/lib64/pkgconfig", Setting::Prepend},
    {"CMAKE_PREFIX_PATH", "", Setting::Prepend},
    {"CUDA_PATH", ""},
    {"CUDA_HOME", ""},
    {"CUDAToolkit_ROOT", ""},
    {"CUDACXX", "/bin/nvcc"},
    {"HIP_PATH", ""},
    {"ROCM_PATH", ""},
};

std::string valueOf(const Variable &variable) {
  std::string ours = toolkitDirectory().native() + std::string(variable.path);
  const auto present = environmentValue(variable.name);
  if (variable.setting == Setting::Replace || !present || *present == ours)
    return ours;
  return present->starts_with(ours + ':') ? *present : ours + ':' + *present;
}

} // namespace

void executeInEnvironment(const Words &command) {
  for (const auto &variable : variables)
    setenv(variable.name, valueOf(variable).c_str(), 1);
  becomeCommand(command);
}

void printEnvironment() {
  for (const auto &variable : variables)
    fmt::print("export {}={}\n", variable.name, quoteForShell(valueOf(variable)));
}

} // namespace crosslane::cli
