#include "device/tensix/compute/MatrixUnit.h"

#include "device/tensix/compute/TileArithmetic.h"
#include "device/tensix/compute/x86/FlushedDenormals.h"
#include "device/tensix/compute/x86/Matmul.h"
#include "device/tensix/core/Risc.h"

#include <fmt/format.h>

namespace crosslane::tensix {
namespace {

using engine::Mode;
using engine::Operation;
using engine::Reuse;

void combine(Tile &result, Operands &operands, Mode mode, uint32_t options, Arithmetic arithmetic) {
  if (mode.reuse != Reuse::None)
    std::ranges::transform(result, (mode.reuse == Reuse::AsSrcA ? operands.a : operands.b).begin(),
                           [](uint32_t bits) { return truncated(bits, 10); });
  // The phases of a product add up in DST, so it cannot but accumulate.
  const bool accumulates = mode.operation == Operation::Multiply || options & engine::Accumulates;
  if (!accumulates || mode.reuse != Reuse::None)
    result.fill(0);
  addCombined(result, operands.a, operands.b, mode.operation, arithmetic);
}

} // namespace

void MatrixUnit::run(Risc &risc, Mode mode, uint32_t index, uint32_t row) {
  const uint32_t options = setup.optionsFor(risc, mode);
  Tile &result = dst.forMath(risc, index);
  Operands &operands = takeOperands(risc);
  broadcast(operands.b, mode.broadcast, row);
  switch (mode.operation) {
  case Operation::Matmul: {
    const Arithmetic arithmetic = arithmeticFor(risc, operands);
    const FlushedDenormals flushing;
    transpose(operands.a, options);
    multiplyTiles(result, operands.b, operands.a, arithmetic);
    break;
  }
  case Operation::Add:
  case Operation::Subtract:
  case Operation::Multiply: {
    const Arithmetic arithmetic = arithmeticFor(risc, operands);
    const FlushedDenormals flushing;
    combine(result, operands, mode, options, arithmetic);
    break;
  }
  default:
    copy(result, operands, mode, options);
  }
  sources.endReading(risc);
}

void MatrixUnit::reduce(Risc &risc, engine::Reduction reduction, bool takesMaximum,
                        uint32_t index) {
  setup.optionsFor(risc, {Operation::Reduce});
  const bool isFirst = dst.isCleared(index);
  Tile &result = dst.forMath(risc, index);
  dst.noteReduction();
  if (takesMaximum && isFirst)
    startMaximum(result, reduction);
  const Operands &operands = takeOperands(risc);
  const Arithmetic arithmetic = arithmeticFor(risc, operands);
  const FlushedDenormals flushing;
  tensix::reduce(result, operands.a, operands.b, reduction, takesMaximum, arithmetic);
  sources.endReading(risc);
}

Operands &MatrixUnit::takeOperands(Risc &risc) {
  Operands &operands = sources.beginReading(risc);
  if (!settings.hasFloat32Dst)
    dst.precision = operands.format->family == Format::Family::Exponent5 ? Precision::Float16
                                                                         : Precision::Bfloat16;
  return operands;
}

Arithmetic MatrixUnit::arithmeticFor(Risc &risc, const Operands &operands) const {
  if (operands.format->isInteger())
    risc.fail({findings::kind::apiMisuse,
               fmt::format("Crosslane does not support arithmetic on {} in the matrix unit",
                           operands.format->name),
               "copy the tiles to DST, and use functions such as add_int_tile"});
  return {std::max(settings.fidelity, 1U), dst.precision};
}

void MatrixUnit::copy(Tile &result, Operands &operands, Mode mode, uint32_t options) const {
  Tile &from = mode.broadcast == engine::Broadcast::None ? operands.a : operands.b;
  transpose(from, mode.operation == Operation::Transpose
                      ? engine::SwapsFaces | engine::TransposesFaces
                      : options);
  if (operands.format->isInteger() || settings.hasFloat32Dst)
    result = from;
  else
    narrow(result, from, dst.precision);
}

} // namespace crosslane::tensix
