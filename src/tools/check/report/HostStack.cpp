#include "tools/check/report/HostStack.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <filesystem>
#include <link.h>
#include <mutex>
#include <set>

namespace crosslane::check {
namespace {

constexpr int mostFrames = 32;

std::string programPath() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

} // namespace

const HostStack &HostStack::capture(const void *faultingInstruction) {
  std::array<void *, mostFrames> frames;
  const auto end = frames.begin() + backtrace(frames.data(), mostFrames);
  HostStack stack{std::vector<const void *>(frames.begin(), end), faultingInstruction != nullptr};
  if (faultingInstruction) {
    stack.addresses.assign(std::find(frames.begin(), end, faultingInstruction), end);
    if (stack.addresses.empty())
      stack.addresses = {faultingInstruction};
  }
  static std::mutex mutex;
  static auto &known = *new std::set<HostStack>;
  const std::scoped_lock lock(mutex);
  return *known.insert(std::move(stack)).first;
}

findings::Location HostStack::locate(std::string label, bool identifies) const {
  findings::Location location{.label = std::move(label), .identifies = identifies};
  for (const void *const &address : addresses) {
    Dl_info symbol{};
    link_map *module = nullptr;
    if (dladdr1(address, &symbol, reinterpret_cast<void **>(&module), RTLD_DL_LINKMAP) == 0)
      continue;
    location.stack.push_back({*module->l_name != '\0'
                                  ? std::filesystem::absolute(module->l_name).native()
                                  : programPath(),
                              reinterpret_cast<uintptr_t>(address) - module->l_addr,
                              !startsAtFault || &address != addresses.data()});
  }
  return location;
}

} // namespace crosslane::check
