#pragma once

#include "support/Descriptor.h"
#include "tools/findings/Finding.h"

#include <chrono>
#include <map>

namespace crosslane::check {

/// Tells findings apart where their places are the same.
enum class Problem : uint8_t {
  OutOfBounds,
  BadIndex,
  UseAfterFree,
  BadFree,
  Misaligned,
  HostPointer,
  ForbiddenAccess,
  Uninitialised,
  Race,
  SameValue,
  Lockstep,
  Marking,
  VolatileRace,
  Divergence,
  AbsentLane,
  ExitedLane,
  AbsentSource,
  MissingSource,
  Unawaited,
  NonFinite,
  Deadlock,
  Misuse,
};

/// The pointers are of sites or host stacks, which are never freed.
struct FindingKey {
  Problem problem;
  const void *first;
  const void *second = nullptr;

  auto operator<=>(const FindingKey &) const = default;
};

/// Where a process's findings go.
class Log {
public:
  /// Throws InvalidSetting.
  explicit Log(std::string_view folder);

  /// Calls `describe` for the Finding only the first time. Repeats are counted.
  void report(const FindingKey &key, auto describe, uint64_t count = 1) {
    if (const auto found = known.find(key); found != known.end())
      found->second.count += count;
    else
      add(key, describe(), count);
  }

  void write(findings::Finding finding);

  /// Logs the repeats so far. Unless it is the last chance, it does so only now and then.
  void writeCounts(bool isLastChance);

private:
  void add(const FindingKey &key, findings::Finding finding, uint64_t count);

  Descriptor file;
  /// With the repeats that are not yet logged.
  std::map<FindingKey, findings::Finding> known;
  std::chrono::steady_clock::time_point nextCounts;
};

} // namespace crosslane::check
