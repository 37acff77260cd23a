#pragma once

#include "tools/findings/Finding.h"

namespace crosslane::check {

/// The calls that a host thread is in. Equal stacks are one object, which lives for ever.
struct HostStack {
  /// A signal handler gives the instruction that faulted, and the stack starts there.
  static const HostStack &capture(const void *faultingInstruction = nullptr);

  [[nodiscard]] findings::Location locate(std::string label, bool identifies) const;

  auto operator<=>(const HostStack &) const = default;

  std::vector<const void *> addresses;
  bool startsAtFault = false;
};

} // namespace crosslane::check
