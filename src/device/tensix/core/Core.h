#pragma once

#include "device/tensix/core/CircularBuffer.h"
#include "device/tensix/core/Risc.h"

#include <atomic>

namespace crosslane::tensix {

class Coprocessor;
class Run;

/// One Tensix, for the length of one launch.
class Core {
public:
  Core(Run &run, const Launch &launch, const CoreProgram &program);
  ~Core();

  /// Fails the RISC if the core has no such circular buffer.
  CircularBuffer &buffer(Risc &risc, uint32_t index) {
    if (index >= buffers.size() || !buffers[index]) [[unlikely]]
      failForBuffer(risc, index);
    return *buffers[index];
  }

  /// Runs its RISCs in turn. It ends with Ready if the core should let others run, and otherwise
  /// with the state that keeps the core from going on.
  Risc::State takeTurn();

  Run &run;
  const Launch &launch;
  const Model &model;
  const Coordinate place;
  const std::span<std::byte> l1;
  /// By index; null where there is none.
  std::vector<std::unique_ptr<CircularBuffer>> buffers;
  /// Null without a compute kernel.
  std::unique_ptr<Coprocessor> coprocessor;
  std::vector<std::unique_ptr<Risc>> riscs;

  /// Set when a RISC has done what another could be waiting for.
  bool hasProgressed = false;
  /// Whether another core has written to its L1 since its turn began.
  std::atomic<bool> hasNews = false;
  /// Whether it is in no queue, and on no thread. The run's lock guards it.
  bool isParked = false;

private:
  [[noreturn]] void failForBuffer(Risc &risc, uint32_t index) const;
};

} // namespace crosslane::tensix
