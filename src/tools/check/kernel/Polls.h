#pragma once

#include "tools/check/kernel/Block.h"

namespace crosslane::check {

/// A block's reads in loops that may be waiting.
class Polls {
public:
  explicit Polls(Block &block) : block(block) {}

  void note(const Event &event, unsigned lane, const Target &target, uint64_t value);
  void giveWayNowAndThen();

private:
  Block &block;
  uint32_t count = 0;
};

} // namespace crosslane::check
