// What the matrix unit does to tiles, but for Matmul.h. Denormals must be flushed.
#pragma once

#include "device/tensix/compute/Fidelity.h"

#include <crosslane/tt/compute_calls.h>

namespace crosslane::tensix {

/// Spreads column 0, the given row or the first value over the tile.
void broadcast(Tile &tile, engine::Broadcast kind, unsigned row);
/// A whole transposition has both engine::SwapsFaces and engine::TransposesFaces.
void transpose(Tile &tile, uint32_t options);
void narrow(Tile &dst, const Tile &from, Precision precision);

/// dst += a + b, dst += a - b, or dst += a b.
void addCombined(Tile &dst, const Tile &a, const Tile &b, engine::Operation operation,
                 Arithmetic arithmetic);

constexpr unsigned resultCount(engine::Reduction reduction) {
  return reduction == engine::Reduction::All ? 1 : tileSide;
}

constexpr unsigned indexOfResult(engine::Reduction reduction, unsigned result) {
  return reduction == engine::Reduction::EachRow ? indexInTile(result, 0) : indexInTile(0, result);
}

/// Folds `a` into column 0, row 0 or the first value of `dst`. The first row of each face of
/// `scaler` weighs the terms.
void reduce(Tile &dst, const Tile &a, const Tile &scaler, engine::Reduction reduction,
            bool takesMaximum, Arithmetic arithmetic);
/// Makes a cleared tile ready for a maximum.
void startMaximum(Tile &dst, engine::Reduction reduction);

} // namespace crosslane::tensix
