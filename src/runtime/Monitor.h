// What a checker must know, and that a Device does not see.
#pragma once

#include "runtime/Error.h"
#include "runtime/Precedence.h"

#include <optional>
#include <string_view>

namespace crosslane {

class Device;

/// The memory for whose sake a call was refused.
struct RefusedMemory {
  enum class Use : uint8_t { Read, Write, Copy, Free };

  Use use;
  const void *start;
  size_t bytes = 0;
  /// The buffer that the range was to lie in, for an API that names one.
  const void *buffer = nullptr;
  size_t bufferBytes = 0;
};

struct FailedCall {
  std::string name;
  /// The API's name for the error.
  std::string error;
  /// The cause, if more is known.
  std::string reason;
  /// Whether the program is left without work or memory that it asked for.
  bool matters = true;
  bool returnsError = true;
  std::optional<Fault> fault;
  std::optional<RefusedMemory> memory;
};

/// A broken rule of an API whose calls return no errors.
struct Misuse {
  std::string message;
  /// A literal, which also tells the rules of one call apart.
  const char *hint = "";
  /// Whether the vendor's devices get by.
  bool isTolerated = false;
};

class Monitor {
public:
  /// Findings about the device's memory and transfers are to use this language's words.
  virtual void deviceServes(Device &device, std::string_view dialect) = 0;

  virtual void merge(Precedence &into, const Precedence &more) = 0;
  /// The host has learnt that these commands have ended.
  virtual void hostHasSeen(const Precedence &commands) = 0;
  /// Waits for the jobs that have been submitted, unless one of them waits for the host. So a
  /// checked program takes the same course each time.
  virtual void keepUp() = 0;

  virtual void callFailed(const FailedCall &call) = 0;
  /// This thread has asked for its last error.
  virtual void errorWasRead() = 0;
  /// In the call that this thread is in.
  virtual void misuse(const Misuse &misuse) = 0;

protected:
  ~Monitor() = default;
};

/// Null unless the process is checked and has opened a device.
Monitor *activeMonitor();
void setMonitor(Monitor &monitor);

} // namespace crosslane
