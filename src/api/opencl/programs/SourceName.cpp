#include "api/opencl/programs/SourceName.h"

#include "device/Settings.h"
#include "support/Descriptor.h"
#include "tools/findings/SavedSource.h"

#include <fcntl.h>
#include <filesystem>

namespace crosslane::opencl {
namespace {

/// Others may read the file, or save the same text, at any time. Failure only costs excerpts.
void save(const std::filesystem::path &path, const std::string &text) {
  std::string draft = path.native() + ".XXXXXX";
  const Descriptor file(mkostemp(draft.data(), O_CLOEXEC));
  if (file.number >= 0 && (!transferAll(write, file, text.data(), text.size()) ||
                           rename(draft.c_str(), path.c_str()) != 0))
    unlink(draft.c_str());
}

} // namespace

std::string publishSource(const std::string &text) {
  const auto folder = settings::checkFolder();
  if (!folder && !settings::isDebugged())
    return std::string(findings::unnamedSource);
  std::string name = findings::savedSourceName(text);
  if (folder)
    save(std::filesystem::path(*folder) / name, text);
  return name;
}

void hideSourceName(std::string &log, const std::string &name) {
  for (size_t at = log.find(name); at != std::string::npos; at = log.find(name, at + 1))
    log.replace(at, name.size(), findings::unnamedSource);
}

} // namespace crosslane::opencl
