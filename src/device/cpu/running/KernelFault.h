#pragma once

#include "runtime/DeviceTraits.h"
#include "runtime/Error.h"

#include <atomic>
#include <mutex>
#include <optional>

namespace crosslane::cpu {

struct FailedAssertion {
  std::string expression;
  std::string file;
  uint32_t line = 0;
  std::string function;
};

/// Why a block ended early.
struct KernelFault {
  Fault kind = Fault::IllegalAddress;
  /// Such as "illegal memory access at 0x0".
  std::string what;
  std::string kernel;
  /// Where the kernel is defined, for when the line of the fault is unknown.
  std::string kernelFile;
  uint32_t kernelLine = 0;
  Dimensions block{};
  /// Unknown in vector code.
  std::optional<Dimensions> thread;
  /// The kernel's object and the offset of the instruction; empty if that is unknown.
  std::string object;
  uint64_t textOffset = 0;
  std::optional<FailedAssertion> assertion;
};

/// The first fault of a device, or of one job. A kernel raises it; it becomes sticky once the
/// program waits.
class FaultLatch {
public:
  void raise(KernelFault raised);
  /// For a failure that is no kernel's. It is reported, and sticky at once.
  void fail(const Error &error);
  [[nodiscard]] bool isRaised() const { return state != State::Clear; }
  std::optional<Fault> kind();

  /// Makes a raised fault sticky. That reports it, which loads the compiler to find its line.
  void reveal();
  /// The fault, if it is sticky.
  std::optional<Error> error();
  void throwIfSticky();
  void clear();

private:
  enum class State : uint8_t { Clear, Raised, Sticky };

  std::atomic<State> state = State::Clear;
  std::mutex mutex;
  KernelFault fault;
  std::string message;
};

} // namespace crosslane::cpu
