#pragma once

namespace crosslane::tensix {

/// While it lives, this thread takes denormal operands and results for zero, as a Tensix does. A
/// fiber must not wait meanwhile.
class FlushedDenormals {
public:
  FlushedDenormals() { __builtin_ia32_ldmxcsr(saved | flushResults | flushOperands); }
  FlushedDenormals(const FlushedDenormals &) = delete;
  FlushedDenormals &operator=(const FlushedDenormals &) = delete;
  ~FlushedDenormals() { __builtin_ia32_ldmxcsr(saved); }

private:
  static constexpr unsigned flushResults = 1 << 15;
  static constexpr unsigned flushOperands = 1 << 6;

  const unsigned saved = __builtin_ia32_stmxcsr();
};

} // namespace crosslane::tensix
