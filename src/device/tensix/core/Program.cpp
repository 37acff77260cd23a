#include "device/tensix/core/Program.h"

#include "device/cpu/loader/Helpers.h"
#include "runtime/Settings.h"

#include <dlfcn.h>

namespace crosslane::tensix {
namespace {

/// The compiler has refused all but the runtime's functions and a few of the C library's.
void *resolve(std::string_view name) {
  static void *const library = [] {
    Dl_info self{};
    dladdr(reinterpret_cast<void *>(&resolve), &self);
    return dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  }();
  void *helper = cpu::findCodeGeneratorHelper(name);
  return helper ? helper : dlsym(library, std::string(name).c_str());
}

} // namespace

Program::Program(std::string object, std::string path)
    : image(std::move(object), resolve),
      entry(reinterpret_cast<void (*)()>(image.find(entrySymbol))),
      sites(static_cast<const Site *>(image.find(sitesSymbol)),
            *static_cast<const uint32_t *>(image.find(siteCountSymbol))),
      path(std::move(path)) {
  if (settings::isDebugged())
    image.showToDebugger();
}

std::string_view nameOf(Processor processor) {
  constexpr std::string_view names[] = {"BRISC", "NCRISC", "UNPACK", "MATH", "PACK"};
  return names[static_cast<size_t>(processor)];
}

} // namespace crosslane::tensix
