#pragma once

#include "device/mncore/check/Marks.h"
#include "device/mncore/check/Races.h"

namespace crosslane::mncore {

/// Looks for overruns, reads of memory that was never written, and uses that come before a `wait`.
/// It changes no result.
class Checker {
public:
  /// Throws InvalidSetting.
  explicit Checker(const Machine &values);

  void noteHostWrite(Space space, unsigned group, uint32_t address, size_t longWords);
  void forgetDram(unsigned group, uint32_t address, uint32_t longWords);

  void begin(const Program &program, const Launch &launch);
  /// For each statement in order, before it runs. Unless it is a step, the earlier ones have run.
  void check(const Statement &statement);
  void end();

  // The threads that run the steps call these.
  void follow(const Statement &step, unsigned l1b);
  MarkMedium mediumFor(const Statement &step) { return {marks, siteOf(step)}; }

private:
  [[nodiscard]] uint32_t siteOf(const Statement &statement) const {
    return sites[&statement - reporter->program.statements.data()];
  }

  void check(const Idle &idle, uint32_t site);
  void check(const Step &step, uint32_t site);
  void check(const Move &move, uint32_t site);
  void check(const DebugSet &set, uint32_t site);
  void check(const DebugGet &get, uint32_t site);
  void check(const Print &print, uint32_t site);
  /// The largest mark in the range, in those units.
  [[nodiscard]] Word markOf(const DebugRange &range, std::span<const unsigned> units,
                            uint32_t site) const;

  const Machine &values;
  Machine marks;
  Races races;
  std::optional<Reporter> reporter;
  std::vector<uint32_t> sites;
};

} // namespace crosslane::mncore
