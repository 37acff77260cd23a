#pragma once

#include "device/tensix/core/CircularBuffer.h"
#include "device/tensix/core/Risc.h"

#include <atomic>
#include <list>

namespace crosslane::tensix {

class Coprocessor;
class Run;

/// One Tensix, for the length of one launch.
class Core {
public:
  Core(Run &run, const Launch &launch, const CoreProgram &program);
  ~Core();

  /// Null if the core has no such circular buffer.
  [[nodiscard]] CircularBuffer *findBuffer(uint32_t index) const {
    return index < buffers.size() ? buffers[index].get() : nullptr;
  }
  /// Fails the RISC instead.
  CircularBuffer &buffer(Risc &risc, uint32_t index) const {
    CircularBuffer *found = findBuffer(index);
    if (!found) [[unlikely]]
      failForBuffer(risc, index);
    return *found;
  }

  /// Runs its RISCs in turn. It ends with Ready if the core should let others run, and otherwise
  /// with the state that keeps the core from going on.
  Risc::State takeTurn();

  /// What lies at an address of its L1, such as "circular buffer 0".
  [[nodiscard]] std::string describe(uint32_t address) const;

  /// Where the host has told kernels that a worker of its chip is.
  [[nodiscard]] Coordinate onNoc(Coordinate logical) const {
    return launch.isHostOf2024 ? model.physicalOf(logical) : model.virtualOf(logical);
  }

  /// That of a circular buffer that does not exist. It is outside L1, so using it fails.
  static constexpr uint32_t noAddress = 0xcb000000;
  /// Where the firmware keeps these in L1. Each kind of kernel has two runs of arguments.
  static constexpr uint32_t firstSemaphore = 0x1000;
  static constexpr uint32_t argumentsAt(KernelKind kind, bool isCommon) {
    return 0x2000 + (static_cast<uint32_t>(kind) * 0x1000) + (isCommon ? 0x800 : 0);
  }

  Run &run;
  const Launch &launch;
  const Model &model;
  const CoreProgram &program;
  const Coordinate place;
  const std::span<std::byte> l1;
  /// By index; null where there is none.
  std::vector<std::unique_ptr<CircularBuffer>> buffers;
  /// Null without a compute kernel.
  std::unique_ptr<Coprocessor> coprocessor;
  std::vector<std::unique_ptr<Risc>> riscs;
  /// What UNPACK has passed to MATH, and to PACK.
  using Mailbox = std::list<std::pair<uint32_t, Stamp>>;
  std::array<Mailbox, 2> mailboxes;

  /// Set when a RISC has done what another could be waiting for.
  bool hasProgressed = false;
  /// Whether another core has written to its L1 since its turn began.
  std::atomic<bool> hasNews = false;
  /// Whether its last turn changed anything.
  bool hasMoved = false;
  /// Whether it is in no queue, and on no thread. The run's lock guards it.
  bool isParked = false;

private:
  [[noreturn]] void failForBuffer(Risc &risc, uint32_t index) const;
};

} // namespace crosslane::tensix
