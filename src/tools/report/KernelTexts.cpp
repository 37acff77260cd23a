#include "tools/report/KernelTexts.h"

#include "support/Files.h"
#include "tools/report/SourceFiles.h"

#include <algorithm>
#include <set>

namespace crosslane::reports {
namespace {

bool isKernelFile(const Path &path) {
  return path.extension() == ".cl" || path.extension() == ".clcpp";
}

/// Empty for a binary, and for a file so large that it must be data.
std::string readText(const Path &path) {
  constexpr uintmax_t mostBytes = 16 << 20;
  std::error_code isMissing;
  if (file_size(path, isMissing) > mostBytes)
    return {};
  const std::string contents = tryReadFile(path).value_or("");
  return contents.starts_with("\177ELF") ? "" : withPlainLineEnds(contents);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks(" \t\n\0", 4);
  text = text.substr(0, text.find_last_not_of(blanks) + 1);
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

FilePosition positionOf(const Path &path, std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return {path, static_cast<uint32_t>(std::ranges::count(before, '\n') + 1),
          static_cast<uint32_t>(offset - (before.rfind('\n') + 1) + 1)};
}

} // namespace

std::optional<FilePosition> KernelTexts::findOrigin(const FilePosition &saved) {
  if (!overlaps.contains(saved.path))
    overlaps[saved.path] = findOverlaps(saved.path);
  for (const Overlap &overlap : overlaps[saved.path]) {
    if (saved.line < overlap.inText.line || saved.line >= overlap.inText.line + overlap.lines)
      continue;
    FilePosition origin = overlap.inFile;
    origin.line += saved.line - overlap.inText.line;
    if (saved.line == overlap.inText.line && saved.column >= overlap.inText.column)
      origin.column += saved.column - overlap.inText.column;
    else
      origin.column = saved.column;
    return origin;
  }
  return std::nullopt;
}

std::vector<Path> KernelTexts::candidates() const {
  std::vector<Path> files;
  std::ranges::remove_copy_if(inputs, std::back_inserter(files), isSystemFile);
  std::error_code error;
  std::set<Path> folders = {std::filesystem::current_path(error)};
  for (const Path &file : files)
    folders.insert(file.parent_path());
  std::set<Path> nearby;
  for (const Path &folder : folders)
    for (const auto &entry : std::filesystem::directory_iterator(folder, error))
      if (isKernelFile(entry.path()))
        nearby.insert(entry.path());
  files.insert(files.end(), nearby.begin(), nearby.end());
  return files;
}

std::vector<KernelTexts::Overlap> KernelTexts::findOverlaps(const Path &saved) const {
  const std::string text = readText(saved);
  // PyOpenCL may add a line to what the script gave it.
  const std::string_view given =
      trimmed(std::string_view(text).substr(0, text.find("__constant int pyopencl_defeat_cache")));
  std::vector<Overlap> found;
  for (const Path &path : candidates()) {
    const std::string file = readText(path);
    const bool holdsText = file.find(given) != std::string::npos;
    const std::string_view shared = holdsText ? given : trimmed(file);
    const size_t inText = holdsText || isKernelFile(path) ? text.find(shared) : std::string::npos;
    if (shared.empty() || inText == std::string::npos)
      continue;
    const Overlap overlap = {positionOf(saved, text, inText),
                             positionOf(path, file, file.find(shared)),
                             positionOf(path, shared, shared.size()).line, trimmed(file) == given};
    found.insert(overlap.isWholeOfBoth
                     ? std::ranges::partition_point(found, &Overlap::isWholeOfBoth)
                     : found.end(),
                 overlap);
  }
  return found;
}

} // namespace crosslane::reports
