#include "support/Files.h"

#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace crosslane {
namespace {

std::optional<std::string> readRegularFile(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
    return std::nullopt;
  std::string contents(status.st_size, '\0');
  for (size_t done = 0; done < contents.size();) {
    const ssize_t count = read(descriptor, contents.data() + done, contents.size() - done);
    if (count <= 0)
      return std::nullopt;
    done += count;
  }
  return contents;
}

} // namespace

std::optional<std::string> tryReadFile(const std::filesystem::path &path) {
  // Opening a pipe must not wait for a writer.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
    return std::nullopt;
  auto contents = readRegularFile(descriptor);
  close(descriptor);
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
