#pragma once

#include "device/cpu/running/Grid.h"
#include "tools/check/kernel/Event.h"
#include "tools/check/kernel/LaunchCheck.h"
#include "tools/check/report/Wording.h"

namespace crosslane::check {

/// What all of a running block's checks need to know of it. It serves for one block after another.
struct Block {
  struct Warp {
    Lanes existing = 0;
    Lanes exited = 0;
    /// Those under Hint::BlockScope, and those between Hint::CopyStart and its end.
    Lanes inBlockScope = 0;
    Lanes copying = 0;
  };

  explicit Block(LaunchCheck &launch)
      : launch(launch), operation(*launch.operation), table(*operation.table),
        words(*operation.words), warpSize(launch.unit.warpSize),
        isScalar(launch.grid->code.full.descriptor.width == 1) {}

  [[nodiscard]] Thread thread(uint32_t number) const { return {operation, index, number}; }
  [[nodiscard]] BlockId id() const { return {operation.step.command, index}; }
  [[nodiscard]] bool isInBlockScope(uint32_t warp, Lanes lanes) const {
    return (warps[warp].inBlockScope & lanes) != 0;
  }

  /// Counts an error, and the first time logs what `describe` gives.
  void report(const FindingKey &key, auto describe) const {
    checker.log.report(key, [&] {
      Finding finding = describe();
      finding.kernel = operation.kernel;
      return finding;
    });
  }

  Checker &checker = Checker::instance();
  LaunchCheck &launch;
  Operation &operation;
  const watch::Table &table;
  const Vocabulary &words;
  const uint32_t warpSize;
  /// Whether every event is of one lane.
  const bool isScalar;

  const abi::BlockContext *context = nullptr;
  uint64_t index = 0;
  uint32_t threads = 0;
  /// All ticks since this one have been the block's.
  uint64_t turnStart = 0;
  /// The address and tick of its last atomic update whose result is used.
  std::pair<uintptr_t, uint64_t> lastTicket;
  std::vector<Warp> warps;
  /// For each thread, the barrier, collective or poll that it was last seen waiting at, or null.
  std::vector<const watch::Site *> waitsAt;
};

} // namespace crosslane::check
