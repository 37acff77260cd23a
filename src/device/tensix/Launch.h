// A program as a chip runs it. The host API has checked that it fits the chip's limits.
#pragma once

#include "device/tensix/Chip.h"
#include "device/tensix/Kernel.h"

namespace crosslane::tensix {

struct KernelCall {
  std::shared_ptr<const Kernel> kernel;
  std::vector<uint32_t> arguments;
  std::vector<uint32_t> commonArguments;
};

/// Indices that share memory have an entry each.
struct CircularBufferPlace {
  uint32_t index = 0;
  uint32_t address = 0;
  uint32_t bytes = 0;
  uint32_t pageBytes = 0;
  tt::DataFormat format = tt::DataFormat::Invalid;
};

struct CoreProgram {
  Coordinate core;
  /// At most one of each kind; a core that only holds buffers or semaphores has none.
  std::vector<KernelCall> kernels;
  std::vector<CircularBufferPlace> buffers;
  /// The first values, by id.
  std::map<uint32_t, uint32_t> semaphores;
};

/// A buffer that the host holds: the same range in each bank.
struct Allocation {
  bool isDram = true;
  uint64_t address = 0;
  uint64_t bytes = 0;
  /// From a page to the next in the same bank.
  uint64_t stride = 0;
};

struct Launch {
  Chip *chip = nullptr;
  std::vector<CoreProgram> cores;
  /// For the checker.
  std::vector<Allocation> allocations;
  /// Such a host's DPRINT lines have no prefix.
  bool isHostOf2024 = false;
};

/// Runs the launches at once, to their end. No two may share a core. A deadlock or a kernel's fault
/// is printed, or is a finding if the process is checked; then it throws an Error that isSticky.
void run(std::span<const Launch> launches);

/// Under the checker, makes a finding of a mistake in the host's call that this thread is in.
void noteHostMistake(const std::string &message, const std::string &hint, bool isError);

} // namespace crosslane::tensix
