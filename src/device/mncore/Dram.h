// The process's one board, and where the host's buffers lie in it. Any thread may call these.
#pragma once

#include "device/mncore/Board.h"

#include <optional>

namespace crosslane::mncore {

constexpr uint64_t groupBytes = uint64_t{dramLongWords} * sizeof(LongWord);
constexpr uint64_t boardBytes = groupBytes * groupCount;

/// The DRAM of one buffer.
class Placement {
public:
  /// Dealt over the groups, clear of every other buffer. Throws OutOfMemory.
  explicit Placement(size_t bytes);
  /// In one group, from a long word's address. Such buffers may overlap each other, and what they
  /// hold outlives them. Throws InvalidValue if a dealt buffer is there.
  Placement(unsigned group, uint32_t address, size_t bytes);
  ~Placement();
  Placement(const Placement &) = delete;
  Placement &operator=(const Placement &) = delete;

  void write(size_t offset, std::span<const std::byte> bytes) const;
  void read(size_t offset, std::span<std::byte> bytes) const;

  [[nodiscard]] const DramBuffer &extent() const { return place; }

private:
  void forEachRun(size_t offset, size_t length, auto visit) const;

  DramBuffer place;
  std::optional<unsigned> onlyGroup;
};

/// It returns when the kernel has ended.
void runOnBoard(const Program &program, Launch launch);

} // namespace crosslane::mncore
