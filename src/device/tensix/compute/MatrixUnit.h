#pragma once

#include "device/tensix/compute/Dst.h"
#include "device/tensix/compute/Fidelity.h"
#include "device/tensix/compute/MathSetup.h"
#include "device/tensix/compute/Sources.h"

namespace crosslane::tensix {

/// MATH's half of each operation: it takes SrcA and SrcB to DST.
class MatrixUnit {
public:
  MatrixUnit(const ComputeSettings &settings, Sources &sources, Dst &dst)
      : settings(settings), sources(sources), dst(dst) {}

  void run(Risc &risc, engine::Mode mode, uint32_t index, uint32_t row);
  void reduce(Risc &risc, engine::Reduction reduction, bool takesMaximum, uint32_t index);

  MathSetup setup;

private:
  Operands &takeOperands(Risc &risc);
  [[nodiscard]] Arithmetic arithmeticFor(Risc &risc, const Operands &operands) const;
  void copy(Tile &result, Operands &operands, engine::Mode mode, uint32_t options) const;

  const ComputeSettings &settings;
  Sources &sources;
  Dst &dst;
};

} // namespace crosslane::tensix
