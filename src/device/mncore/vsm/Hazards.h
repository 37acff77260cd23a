// The board has no interlocks, so a program must wait between a write and what depends on it.
#pragma once

#include "device/mncore/vsm/Program.h"

namespace crosslane::mncore {

struct Hazard {
  /// The nops that would mend it.
  unsigned steps = 0;
  std::string message;
};

/// Follows a program, statement by statement.
class Hazards {
public:
  /// What touches a memory.
  enum class Path : uint8_t { Lm, Registers, PeSide, L2bmSide, Multicast, Move };

  struct Access {
    Path path;
    std::variant<Store, Space> memory;
    bool isWrite = false;
    /// For each cycle. A length of zero is none.
    std::array<uint32_t, cyclesPerStep> addresses{};
    std::array<uint32_t, cyclesPerStep> lengths{};
    /// A bit for each L1B.
    uint8_t l1bs = 0xff;
  };

  explicit Hazards(bool watchesMoves) : watchesMoves(watchesMoves) {}

  /// The longest wait that the statement needs. It then counts as issued, after that wait.
  /// Throws BadStatement if it takes a forwarded value that does not exist.
  std::optional<Hazard> issue(const Statement &statement, unsigned line);

private:
  struct Write {
    Access access;
    uint64_t step;
    unsigned line;
  };

  void addAccesses(const PeOperand &operand, bool isWrite);
  void addAccesses(const L2bmTransfer &transfer);
  void addAccesses(const Step &step);
  [[nodiscard]] bool isShut(Mask mask, unsigned cycle) const;
  void checkForwarding(const Step &step);
  [[nodiscard]] std::optional<Hazard> longestWait() const;

  bool watchesMoves;
  uint64_t now = 0;
  std::vector<Write> recent;
  /// Of the statement at hand.
  std::vector<Access> accesses;
  /// For each mask entry, the cycles whose flags were masked out when it was written.
  std::array<std::array<bool, cyclesPerStep>, Mask::firstPattern> shutCycles{};
  bool hasAluResult = false;
  bool hasMauResult = false;
};

} // namespace crosslane::mncore
