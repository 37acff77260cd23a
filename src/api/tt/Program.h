#pragma once

#include "device/tensix/Launch.h"

#include <crosslane/tt/host/program.h>

namespace crosslane::metalium {

class Board;
struct Command;

struct KernelState {
  [[nodiscard]] std::span<const uint32_t> argumentsAt(const CoreCoord &core) const;

  tensix::KernelSource source;
  CoreRangeSet cores;
  bool ownsNoc = false;
  std::map<CoreCoord, std::vector<uint32_t>> arguments;
  std::vector<uint32_t> commonArguments;
  /// What the host holds of those. The first is by x, then y.
  std::vector<std::vector<tt::tt_metal::RuntimeArgsData>> views;
  tt::tt_metal::RuntimeArgsData commonView;

  std::shared_ptr<const tensix::Kernel> built;
  const tensix::Model *builtFor = nullptr;
};

struct CircularBufferState {
  CoreRangeSet cores;
  tt::tt_metal::CircularBufferConfig config;
  Caller madeAt;
};

struct SemaphoreState {
  CoreRangeSet cores;
  uint32_t id = 0;
  uint32_t value = 0;
};

struct ProgramState {
  uint64_t id = 0;
  /// Lists of pointers, since the host keeps references into them.
  std::vector<std::unique_ptr<KernelState>> kernels;
  std::vector<std::unique_ptr<CircularBufferState>> circularBuffers;
  std::vector<SemaphoreState> semaphores;
  std::vector<std::shared_ptr<tt::tt_metal::Buffer>> keptBuffers;
};

/// Lays out the circular buffers of each core. Throws, with the map of L1, if they do not fit.
std::map<CoreCoord, std::vector<tensix::CircularBufferPlace>>
placeCircularBuffers(const ProgramState &program, const Board &board);

/// Builds the kernels that are not yet built for the model.
void buildProgram(ProgramState &program, const tensix::Model &model);

/// Adds the program, as it is now, for each of the chips. The board must be locked.
void addLaunches(Command &command, Board &board, ProgramState &program,
                 std::span<const uint32_t> chips);

} // namespace crosslane::metalium
