#include "cli/system/Files.h"

#include "cli/system/Failure.h"
#include "cli/system/Process.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <unistd.h>

namespace crosslane::cli {
namespace {

/// `name` is the file that the user knows of.
void writeWithMode(const Path &path, std::string_view contents, mode_t mode, const Path &name) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
  if (descriptor < 0)
    fail("cannot write '{}': {}", name.string(), std::strerror(errno));
  const bool written = writeAll(descriptor, contents);
  if (close(descriptor) == 0 && written)
    return;
  const std::string reason = std::strerror(errno);
  // Make would take a truncated file for a finished one.
  if (is_regular_file(path))
    unlink(path.c_str());
  fail("cannot write '{}': {}", name.string(), reason);
}

} // namespace

std::string readFile(const Path &path) {
  errno = 0;
  auto contents = tryReadFile(path);
  if (!contents)
    fail("cannot read '{}': {}", path.string(),
         errno != 0 ? std::strerror(errno) : "Not a regular file");
  return std::move(*contents);
}

bool writeAll(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    const ssize_t count = write(descriptor, contents.data(), contents.size());
    if (count < 0)
      return false;
    contents.remove_prefix(count);
  }
  return true;
}

void writeFile(const Path &path, std::string_view contents) {
  writeWithMode(path, contents, 0666, path);
}

void writeExecutable(const Path &path, std::string_view contents) {
  if (is_regular_file(path))
    unlink(path.c_str());
  writeWithMode(path, contents, 0777, path);
}

void replaceFile(const Path &path, std::string_view contents) {
  const Path temporary = fmt::format("{}.{}.new", path.native(), getpid());
  writeWithMode(temporary, contents, 0666, path);
  if (std::rename(temporary.c_str(), path.c_str()) == 0)
    return;
  const std::string reason = std::strerror(errno);
  unlink(temporary.c_str());
  fail("cannot write '{}': {}", path.string(), reason);
}

bool isSameFile(const Path &first, const Path &second) {
  std::error_code eitherIsMissing;
  return equivalent(first, second, eitherIsMissing);
}

TemporaryDirectory::TemporaryDirectory() {
  const Path parent = environmentValue("TMPDIR").value_or("/tmp");
  std::string name = absolute(parent / "crosslane-XXXXXX");
  if (mkdtemp(name.data()) == nullptr)
    fail("cannot make a temporary folder in '{}': {}; set TMPDIR to a writable folder",
         parent.string(), std::strerror(errno));
  root = name;
}

TemporaryDirectory::~TemporaryDirectory() {
  std::error_code ignored;
  remove_all(root, ignored);
}

} // namespace crosslane::cli
