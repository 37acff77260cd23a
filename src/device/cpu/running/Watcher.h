// How a tool follows a launch. Its kernel is built to report events: see compiler/WatchAbi.h.
#pragma once

#include "compiler/CpuJobs.h"

namespace crosslane {

namespace cpu {
struct Grid;
}

/// It is called on the host thread that runs the block, and may end that with Runner::endBlock.
class BlockWatcher {
public:
  virtual void onEvent(uint32_t site, uint32_t firstThread, uint64_t lanes,
                       uint32_t uniformOperands) noexcept = 0;
  /// The block waits for something outside it. `giveWay` lets other blocks start.
  virtual void onStall(void (*giveWay)()) noexcept = 0;
  /// Its last call.
  virtual void onEnd(bool hasFinished) noexcept = 0;

protected:
  ~BlockWatcher() = default;
};

class LaunchWatcher {
public:
  virtual ~LaunchWatcher() = default;
  [[nodiscard]] virtual Watching watching() const = 0;
  /// For Watching::Counts: the first block from this one on that is to be watched.
  [[nodiscard]] virtual uint64_t nextSampledBlock(uint64_t block) const noexcept { return block; }
  /// It must give the context an exchange.
  virtual BlockWatcher &beginBlock(const cpu::Grid &grid, abi::BlockContext &context) noexcept = 0;
  /// After the last block, or in place of all of them.
  virtual void onEnd() noexcept = 0;
};

} // namespace crosslane
