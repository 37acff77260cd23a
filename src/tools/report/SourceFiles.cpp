#include "tools/report/SourceFiles.h"

#include "support/Files.h"

#include <algorithm>
#include <sstream>

namespace crosslane::reports {
namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

constexpr std::string_view systemFolders[] = {
    "/usr/include/", "/usr/local/include/", "/usr/lib/", "/usr/lib64/", "/lib/", "/lib64/"};
/// These are known wherever they are installed.
constexpr std::string_view systemSubfolders[] = {"/lib/crosslane/toolkit/", "/lib/crosslane/clang/",
                                                 "/include/c++/"};

Path realPath(const Path &path) {
  std::error_code error;
  const Path real = weakly_canonical(path, error);
  return error ? path.lexically_normal() : real;
}

} // namespace

bool isSystemFile(const Path &path) {
  const std::string text = path.lexically_normal();
  const auto starts = [&](std::string_view folder) { return text.starts_with(folder); };
  const auto holds = [&](std::string_view part) { return text.find(part) != std::string::npos; };
  return std::ranges::any_of(systemFolders, starts) || std::ranges::any_of(systemSubfolders, holds);
}

std::string withPlainLineEnds(std::string_view text) {
  if (text.starts_with(byteOrderMark))
    text.remove_prefix(byteOrderMark.size());
  std::string plain;
  char previous = '\0';
  for (const char letter : text) {
    if (letter != '\n' || previous != '\r')
      plain += letter == '\r' ? '\n' : letter;
    previous = letter;
  }
  return plain;
}

SourceFiles::SourceFiles(Path userFolder, const std::vector<std::string> &given)
    : userFolder(std::move(userFolder)) {
  for (const std::string &name : given)
    names.try_emplace(realPath(this->userFolder / name), name);
}

Place SourceFiles::placeIn(const Path &path, uint32_t line, uint32_t column) {
  if (!files.contains(path))
    files[path] = open(path);
  const File &file = files[path];
  if (line == 1 && file.hasByteOrderMark && column > byteOrderMark.size())
    column -= byteOrderMark.size();
  Place place{.file = file.name, .path = file.path, .line = line, .column = column};
  if (line >= 1 && line <= file.lines.size())
    place.text = file.lines[line - 1];
  return place;
}

SourceFiles::File SourceFiles::open(const Path &path) {
  File file{.path = realPath(path)};
  file.name = names.try_emplace(file.path, nameFor(path, file.path)).first->second;
  const std::string contents = tryReadFile(file.path).value_or("");
  file.hasByteOrderMark = contents.starts_with(byteOrderMark);
  std::istringstream stream(withPlainLineEnds(contents));
  for (std::string line; std::getline(stream, line);)
    file.lines.push_back(line);
  return file;
}

std::string SourceFiles::nameFor(const Path &path, const Path &real) const {
  // The first keeps the `../` of a file that was compiled from here.
  const std::string start = userFolder / "";
  for (const std::string &candidate : {path.native(), real.native()})
    if (candidate.starts_with(start))
      return Path(candidate.substr(start.size())).lexically_normal();
  return real;
}

} // namespace crosslane::reports
