#pragma once

#include <cstdint>

namespace tt {
/// It has no effect, as on a card.
enum DstMode : std::uint8_t { Full, Half, Tile, NUM_DST_MODES };
} // namespace tt

namespace ckernel {

enum EltwiseBinaryType { ELWMUL, ELWDIV, ELWADD, ELWSUB, ELWLESS };
enum class EltwiseBinaryReuseDestType { NONE, DEST_TO_SRCA, DEST_TO_SRCB };
enum BroadcastType { NONE, COL, ROW, SCALAR };
enum ReduceDim { REDUCE_ROW, REDUCE_COL, REDUCE_SCALAR };
enum PoolType { SUM, AVG, MAX };
enum ReluType { NO_RELU, ZERO_RELU, MIN_THRESHOLD_RELU, MAX_THRESHOLD_RELU };
/// The faces that the vector unit visits: the first, the top two, the left two, or all.
enum VectorMode { None = 0, R = 1, C = 2, RC = 4, RC_custom = 6 };
enum class RoundingMode { None, Trunc, Floor };

constexpr std::uint32_t FACE_R_DIM = 16;
constexpr std::uint32_t FACE_C_DIM = 16;
constexpr std::uint32_t TILE_R_DIM = 32;
constexpr std::uint32_t TILE_C_DIM = 32;

} // namespace ckernel
