#pragma once

#include "device/cpu/running/Watcher.h"
#include "tools/check/host/CheckedMemory.h"
#include "tools/check/report/Wording.h"

namespace crosslane::check {

class BlockCheck;

/// Watches one launch.
class LaunchCheck final : public LaunchWatcher {
public:
  /// Admits the launch at the position. It holds `work` until the launch has ended.
  LaunchCheck(CheckedMemory &memory, Precedence &position, const Kernel &kernel,
              const Launch &launch, Activity::Token work);
  ~LaunchCheck() override;

  [[nodiscard]] Watching watching() const override { return checker.watching; }
  BlockWatcher &beginBlock(const cpu::Grid &grid, abi::BlockContext &context) noexcept override;
  void onEnd() noexcept override;

  /// The object is free for the next block.
  void recycle(BlockCheck &block) { idleBlocks.push_back(&block); }

  /// A warning waits for the launch's end, and is dropped if its lines get an error too.
  void warn(const FindingKey &key, const watch::Site &first, const watch::Site &second,
            auto describe) {
    const auto [entry, isNew] = warnings.try_emplace(key);
    if (isNew)
      entry->second = {linesOf(first, second), describe()};
    else
      ++entry->second.finding.count;
  }
  void noteError(const watch::Site &first, const watch::Site &second) {
    linesWithErrors.insert(linesOf(first, second));
  }

  Checker &checker = Checker::instance();
  CheckedMemory &memory;
  const KernelSignature &signature;
  const UnitSignature &unit;
  const std::shared_ptr<Operation> operation;
  /// As in Launch.
  const std::vector<size_t> bufferBytes;
  /// From the first block on.
  const cpu::Grid *grid = nullptr;
  /// Whether threads have waited on volatile memory, and so may mean that to order other accesses.
  bool pollsVolatiles = false;
  bool hasReportedNonFinite = false;

private:
  using Lines = std::pair<uint32_t, uint32_t>;

  struct Warning {
    Lines lines;
    Finding finding;
  };

  [[nodiscard]] Lines linesOf(const watch::Site &first, const watch::Site &second) const;

  Activity::Token work;
  std::vector<std::unique_ptr<BlockCheck>> blocks;
  std::vector<BlockCheck *> idleBlocks;
  std::map<FindingKey, Warning> warnings;
  std::set<Lines> linesWithErrors;
};

} // namespace crosslane::check
