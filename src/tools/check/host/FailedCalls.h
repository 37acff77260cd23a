#pragma once

#include "runtime/Monitor.h"
#include "tools/check/report/HostStack.h"

#include <map>

namespace crosslane::check {

class Checker;

/// Logs API calls that fail. Whether the program reads the error is for the command to work out.
class FailedCalls {
public:
  explicit FailedCalls(Checker &checker) : checker(checker) {}

  void add(const FailedCall &call, const HostStack &stack);
  /// These concern the calling thread's failures. The first needs no turn.
  static bool hasUnread();
  void settle();

private:
  void blameMemory(findings::Finding &finding, const FailedCall &call);

  Checker &checker;
  std::map<const HostStack *, unsigned> timesLogged;
  bool hasMetKernelFault = false;
};

} // namespace crosslane::check
