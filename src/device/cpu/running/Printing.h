#pragma once

#include <atomic>
#include <mutex>
#include <string>

namespace crosslane::cpu {

/// Appends what a kernel's `printf` prints, and returns the number of arguments it used. Arguments
/// are promoted as in C and packed, each on its own alignment. A conversion that C does not have,
/// or that has no argument, is printed as it stands; `%n` stores nothing.
///
/// A bad pointer faults in this function itself, never under a lock of the C library.
int formatPacked(std::string &text, const char *format, const std::byte *arguments);

/// What kernels have printed since the program last waited for them.
class PrintBuffer {
public:
  static constexpr size_t defaultCapacity = size_t{1} << 20;

  /// The text stays in one piece. A full buffer is written out, where a GPU would drop lines.
  void append(std::string_view more);
  /// Writes to stdout, after what the host has printed there.
  void flush();

  std::atomic<size_t> capacity = defaultCapacity;

private:
  void write();

  std::atomic<bool> hasText = false;
  std::mutex mutex;
  std::string text;
};

} // namespace crosslane::cpu
