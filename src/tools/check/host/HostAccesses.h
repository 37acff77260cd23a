#pragma once

#include "tools/check/order/Operation.h"

namespace crosslane::check {

class Checker;

/// Catches the host as it touches memory that it may not, by closing the pages to it. Host code is
/// not instrumented, so a page is opened at its first fault, and the access then goes ahead.
class HostAccesses {
public:
  explicit HostAccesses(Checker &checker) : checker(checker) {}

  /// Closes what an operation that has just ended used, until `lift`.
  void guard(const Operation &operation);
  void lift(Operation &operation);
  /// Undoes what faults have opened of the device's own and of freed memory.
  void closeAgain();

  /// From the signal handler, without the turn. Whether the instruction can now run.
  bool onFault(uintptr_t address, bool writes, const void *instruction);

private:
  struct Opening {
    Arena *arena;
    uintptr_t begin;
    uintptr_t end;
  };

  void reportForbidden(Region &region, uintptr_t address, bool writes, const HostStack &stack);
  void reportRaces(Region &region, uintptr_t address, bool writes, const HostStack &stack);

  Checker &checker;
  std::vector<Opening> openings;
};

} // namespace crosslane::check
