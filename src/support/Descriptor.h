#pragma once

#include <cerrno>
#include <unistd.h>

namespace crosslane {

/// Closes a file, unless opening it failed.
class Descriptor {
public:
  explicit Descriptor(int number) : number(number) {}
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;
  ~Descriptor() {
    if (number >= 0)
      close(number);
  }

  const int number;
};

/// Repeats `read` or `write` until all the bytes have moved.
bool transferAll(auto transfer, const Descriptor &file, auto *bytes, size_t size) {
  while (size > 0) {
    const ssize_t moved = transfer(file.number, bytes, size);
    if (moved < 0 && errno == EINTR)
      continue;
    if (moved <= 0)
      return false;
    bytes += moved;
    size -= moved;
  }
  return true;
}

} // namespace crosslane
