#pragma once

#include "device/tensix/core/Places.h"

#include <crosslane/tt/dataflow_calls.h>

namespace crosslane::tensix {

struct Transfer {
  enum class Kind : uint8_t { Read, Write, Increment };

  Kind kind;
  uint32_t noc;
  /// It has no bytes where the call gives the value itself.
  Place source;
  std::span<const Place> targets;
  uint32_t value = 0;
  /// No barrier waits for it.
  bool isPosted = false;
};

/// A RISC's way to both NoCs. This one makes each transfer at once.
class NocPort {
public:
  explicit NocPort(Risc &risc) : risc(risc) {}
  NocPort(const NocPort &) = delete;
  NocPort &operator=(const NocPort &) = delete;
  virtual ~NocPort() = default;

  virtual void start(const Transfer &transfer);
  /// With bits of Completion.
  virtual void await(uint32_t /*completions*/, uint32_t /*noc*/, uint32_t /*transaction*/) {}
  /// When no RISC can go on: lands transfers that one could be waiting for. Whether there were any.
  virtual bool hurry(bool /*onlyWords*/) { return false; }
  /// When every kernel has ended.
  virtual void finish() {}

  std::array<NocState, 2> states{};
  /// The source of a short read since the last barrier, which may be a poll of another core.
  const std::byte *polled = nullptr;

protected:
  /// Moves the data, and wakes the core that gets it.
  void deliver(Transfer::Kind kind, std::span<const std::byte> data, const Place &target);

  Risc &risc;
};

} // namespace crosslane::tensix
