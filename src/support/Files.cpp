#include "support/Files.h"

#include "support/Descriptor.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace crosslane {

std::optional<std::string> tryReadFile(const std::filesystem::path &path) {
  // Opening a pipe must not wait for a writer.
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (file.number < 0 || fstat(file.number, &status) != 0 || !S_ISREG(status.st_mode))
    return std::nullopt;
  std::string contents(status.st_size, '\0');
  if (!transferAll(read, file, contents.data(), contents.size()))
    return std::nullopt;
  return contents;
}

bool isPresent(const std::filesystem::path &path) { return access(path.c_str(), F_OK) == 0; }

void createPrivateDirectories(const std::filesystem::path &path) {
  if (mkdir(path.c_str(), S_IRWXU) != 0 && errno == ENOENT && path.has_parent_path()) {
    createPrivateDirectories(path.parent_path());
    mkdir(path.c_str(), S_IRWXU);
  }
}

} // namespace crosslane
