#pragma once

#include "device/cpu/memory/Mapping.h"

namespace crosslane::tensix {

/// While it lives, a bad instruction in a kernel on this thread fails that kernel's run.
class FaultCatching {
public:
  FaultCatching();
  FaultCatching(const FaultCatching &) = delete;
  FaultCatching &operator=(const FaultCatching &) = delete;
  ~FaultCatching();

private:
  /// Empty if the thread had one.
  cpu::Mapping signalStack;
};

} // namespace crosslane::tensix
