// The words of the checker's findings. Any thread may call these.
#pragma once

#include "device/mncore/Board.h"
#include "device/mncore/run/Medium.h"
#include "tools/findings/Finding.h"

namespace crosslane::mncore {

/// Opens the log, which tells the command that this process is checked. Throws InvalidSetting.
void openLog();
void logRepeats();

/// Numbers each statement by its place and the regions that it reads, from one. The statements of
/// an unrolled loop share a site, and so a finding.
std::vector<uint32_t> sitesOf(const Program &program);

struct Overrun {
  /// Of the first access that left its window.
  FarPlace place{};
  bool isWrite = false;
  /// Of all the statement's accesses to that memory.
  size_t longWordsOutside = 0;
};

/// One side of a race.
struct Touched {
  uint32_t site;
  bool isWrite;
};

enum class Exposure : uint8_t { Upload, PartOfUpload, Dump, Print };

struct Reporter {
  const Program &program;
  const Launch &launch;

  void overrun(uint32_t site, const FarOperand &operand, const Overrun &overrun) const;
  /// `transfer` is an MV instruction that may still be under way.
  void race(Space space, Touched later, Touched transfer, uint8_t tag) const;
  void unwritten(Word mark, uint32_t site, Exposure exposure) const;
};

} // namespace crosslane::mncore
