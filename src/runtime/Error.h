#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace crosslane {

/// Why a request failed. Each API has one table from these to its vendor's codes.
enum class Fault : uint8_t {
  InvalidValue,
  /// A grid or block that is empty or past the device's limits.
  InvalidLaunchShape,
  /// More shared memory than the device has, or more threads than the kernel's launch bounds.
  LaunchOutOfResources,
  InvalidDevice,
  /// A queue, event or other object that does not exist. Only the APIs, which own handles, use it.
  InvalidHandle,
  /// An environment variable of ours has a value that it cannot have.
  InvalidSetting,
  OutOfMemory,
  AlreadyRegistered,
  NotRegistered,
  /// A container or an object that cannot be read or linked.
  InvalidImage,
  KernelNotFound,
  SymbolNotFound,
  CompileFailed,
  Unsupported,
  /// A host callback tried to wait for the device.
  NotPermitted,
  /// The process was forked from one that had already opened a device.
  Forked,
  /// The operating system refused a thread or the like.
  System,

  // A kernel caused the rest. They are sticky: the device refuses work until it is reset.
  IllegalAddress,
  MisalignedAddress,
  IllegalInstruction,
  StackOverflow,
  AssertFailed,
  Trapped,
  /// The checker ended it.
  Deadlocked,
};

constexpr bool isSticky(Fault fault) { return fault >= Fault::IllegalAddress; }

/// The one exception that the runtime throws, apart from std::bad_alloc.
class Error : public std::runtime_error {
public:
  Error(Fault fault, const std::string &message) : std::runtime_error(message), cause(fault) {}

  [[nodiscard]] Fault fault() const { return cause; }

private:
  Fault cause;
};

inline void require(bool holds, Fault fault, const char *message) {
  if (!holds) [[unlikely]]
    throw Error(fault, message);
}

/// Writes "crosslane: error: " and the message to stderr. The runtime does so itself wherever a
/// vendor's code could not tell the cause: for kernel faults, bad settings, bad images, failed
/// compiles and use after a fork.
void reportError(const std::string &message);

/// Reports the message, then throws it.
[[noreturn]] void failLoudly(Fault fault, const std::string &message);

} // namespace crosslane
