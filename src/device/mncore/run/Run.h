#pragma once

#include "device/mncore/Board.h"
#include "device/mncore/run/Machine.h"

namespace crosslane::mncore {

class Checker;

struct Run {
  const Program &program;
  const Launch &launch;
  Machine &machine;
  /// Null unless the process is checked.
  Checker *checker;
};

void execute(const Run &run);

/// All of a step that stays within one L1B. It needs BoardFloatMode.
void runInL1b(const Step &step, const Run &run, unsigned l1bIndex);

} // namespace crosslane::mncore
