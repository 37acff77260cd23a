#include "api/opencl/programs/SourceName.h"

#include "runtime/Settings.h"
#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/SavedSource.h"

#include <fcntl.h>
#include <filesystem>
#include <sstream>
#include <vector>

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

/// The files that the program was built from, then the kernel files beside it and where it runs.
std::vector<std::filesystem::path> likelySources(const std::filesystem::path &debugFolder) {
  namespace fs = std::filesystem;
  std::vector<fs::path> paths;
  std::istringstream inputs(tryReadFile(debugFolder / debugInputsName).value_or(""));
  for (std::string path; std::getline(inputs, path, '\0');)
    paths.emplace_back(path);
  std::error_code error;
  for (const fs::path &folder :
       {fs::current_path(error), fs::read_symlink("/proc/self/exe", error).parent_path()})
    for (fs::directory_iterator entry(folder, error); entry != end(entry); entry.increment(error))
      if (entry->path().extension() == ".cl" || entry->path().extension() == ".clcpp")
        paths.push_back(entry->path());
  return paths;
}

std::optional<std::string> findOriginal(const std::filesystem::path &debugFolder,
                                        std::string_view text) {
  std::error_code error;
  for (const std::filesystem::path &path : likelySources(debugFolder))
    if (file_size(path, error) == text.size() && tryReadFile(path) == text)
      return path.lexically_normal();
  return std::nullopt;
}

} // namespace

std::string publishSource(const std::string &text) {
  const auto debugFolder = settings::debugFolder();
  if (auto original = debugFolder ? findOriginal(*debugFolder, text) : std::nullopt)
    return std::move(*original);
  const auto toolFolder =
      settings::checkFolder() ? settings::checkFolder() : settings::profileFolder();
  const auto folder = toolFolder ? toolFolder : debugFolder;
  if (!folder)
    return std::string(unnamedSource);
  std::string name = savedSourceName(text);
  save(std::filesystem::path(*folder) / name, text);
  return name;
}

void hideSourceName(std::string &log, const std::string &name) {
  for (size_t at = log.find(name); at != std::string::npos; at = log.find(name, at + 1))
    log.replace(at, name.size(), unnamedSource);
}

} // namespace crosslane::opencl
