#pragma once

#include <cstdint>
#include <string>

namespace crosslane::cpu {

/// A node of the list that GDB's JIT interface defines.
struct JitCodeEntry {
  JitCodeEntry *next = nullptr;
  JitCodeEntry *previous = nullptr;
  const char *object = nullptr;
  uint64_t objectBytes = 0;
};

/// While it lives, a debugger knows the symbols and debug information of a loaded object.
class DebuggerEntry {
public:
  /// The object's section headers must give the addresses at which it is loaded.
  explicit DebuggerEntry(std::string placedObject);
  DebuggerEntry(const DebuggerEntry &) = delete;
  DebuggerEntry &operator=(const DebuggerEntry &) = delete;
  ~DebuggerEntry();

private:
  const std::string object;
  JitCodeEntry entry;
};

} // namespace crosslane::cpu
