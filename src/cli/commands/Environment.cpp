#include "cli/commands/Commands.h"
#include "cli/system/Process.h"
#include "icd/Vendors.h"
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
  std::string_view secondPath = {};
};

constexpr Variable variables[] = {
    {"PATH", "/bin", Setting::Prepend},
    {"LD_LIBRARY_PATH", "/lib64", Setting::Prepend},
    // The linker records this one, so what the host compiler links runs outside the environment.
    {"LD_RUN_PATH", "/lib64", Setting::Prepend},
    {"PKG_CONFIG_PATH", "/lib64/pkgconfig", Setting::Prepend},
    {"C_INCLUDE_PATH", "/opencl/include", Setting::Prepend},
    {"CPLUS_INCLUDE_PATH", "/opencl/include", Setting::Prepend},
    {"LIBRARY_PATH", "/opencl/lib", Setting::Prepend, "/lib64/stubs"},
    {"CMAKE_PREFIX_PATH", "", Setting::Prepend},
    {"CUDA_PATH", ""},
    {"CUDA_HOME", ""},
    {"CUDAToolkit_ROOT", ""},
    {"CUDACXX", "/bin/nvcc"},
    // CMake refuses a compiler that is called hipcc.
    {"HIPCXX", "/bin/amdclang++"},
    {"HIP_PATH", ""},
    {"ROCM_PATH", ""},
};

std::string valueOf(const Variable &variable) {
  std::string ours = toolkitDirectory().native() + std::string(variable.path);
  if (!variable.secondPath.empty())
    ours += ':' + toolkitDirectory().native() + std::string(variable.secondPath);
  const auto present = environmentValue(variable.name);
  if (variable.setting == Setting::Replace || !present || *present == ours)
    return ours;
  return present->starts_with(ours + ':') ? *present : ours + ':' + *present;
}

std::vector<icd::Setting> environment() {
  auto settings = icd::loaderSettings();
  for (const auto &variable : variables)
    settings.push_back({variable.name, valueOf(variable)});
  return settings;
}

} // namespace

void enterEnvironment() {
  for (const auto &[name, value] : environment())
    setenv(name, value.c_str(), 1);
}

void executeInEnvironment(const Words &command) {
  enterEnvironment();
  becomeCommand(command);
}

void printEnvironment() {
  for (const auto &[name, value] : environment())
    fmt::print("export {}={}\n", name, quoteForShell(value));
}

} // namespace crosslane::cli
