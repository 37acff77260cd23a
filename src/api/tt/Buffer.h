#pragma once

#include "api/tt/Board.h"
#include "api/tt/Pages.h"

namespace crosslane::metalium {

/// What a mesh's buffer and its part on each chip share.
struct BufferState {
  ~BufferState() { release(); }
  void release();

  std::shared_ptr<Board> board;
  BufferType type = BufferType::DRAM;
  tt::tt_metal::BufferShardingArgs sharding;
  PageLayout layout;
  /// Null if the buffer owns no memory.
  std::shared_ptr<Heap> heap;
  bool isAllocated = true;
};

/// Throws if the buffer has been deallocated, or belongs to another board.
const PageLayout &layoutOn(const Board &board, const tt::tt_metal::Buffer &buffer);

} // namespace crosslane::metalium
