#pragma once

namespace crosslane::mncore {

/// While it lives, this thread's floats behave as the board's, whatever mode the program has set:
/// they round to nearest, never trap, and subnormal operands and results are zero.
class BoardFloatMode {
public:
  BoardFloatMode() { __builtin_ia32_ldmxcsr(noTraps | flushResults | flushOperands); }
  BoardFloatMode(const BoardFloatMode &) = delete;
  BoardFloatMode &operator=(const BoardFloatMode &) = delete;
  ~BoardFloatMode() { __builtin_ia32_ldmxcsr(saved); }

private:
  static constexpr unsigned noTraps = 0x3f << 7;
  static constexpr unsigned flushResults = 1 << 15;
  static constexpr unsigned flushOperands = 1 << 6;

  const unsigned saved = __builtin_ia32_stmxcsr();
};

} // namespace crosslane::mncore
