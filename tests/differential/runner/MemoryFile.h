#pragma once

#include <fstream>
#include <iterator>
#include <string>
#include <sys/mman.h>
#include <system_error>
#include <unistd.h>

namespace crosslane::differential {

/// Throws std::runtime_error.
inline std::string readFile(const std::string &path) {
  std::ifstream file(path);
  if (!file)
    throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// A file that a process which crashes does not leave behind.
class MemoryFile {
public:
  MemoryFile() : descriptor(memfd_create("differential", MFD_CLOEXEC)) {
    if (descriptor < 0)
      throw std::system_error(errno, std::generic_category(), "memfd_create");
  }
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile() { close(descriptor); }

  [[nodiscard]] std::string path() const { return "/proc/self/fd/" + std::to_string(descriptor); }

  const int descriptor;
};

} // namespace crosslane::differential
