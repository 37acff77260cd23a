// Bringing a tile to DST as it is, or transposed.
#pragma once

#include "steps.h"

__CROSSLANE_BEGIN
namespace ckernel {

inline void copy_tile_to_dst_init_short(uint32_t = 0, uint32_t swapsFaces = 0,
                                        uint32_t transposesFaces = 0) {
  __engine::prepare({__engine::Operation::Copy},
                    (swapsFaces ? __engine::SwapsFaces : 0U) |
                        (transposesFaces ? __engine::TransposesFaces : 0U));
}

inline void copy_tile_to_dst_init_short_with_dt(uint32_t old, uint32_t buffer,
                                                uint32_t swapsFaces = 0) {
  __engine::configureSrcA(buffer, old);
  copy_tile_to_dst_init_short(buffer, swapsFaces);
}

inline void copy_tile_init(uint32_t buffer = 0) { copy_tile_to_dst_init_short(buffer); }

inline void unary_op_init_common(uint32_t input, uint32_t output = 16) {
  __engine::startUp(input, input, output);
  copy_tile_init(input);
}

inline void init_sfpu(uint32_t input, uint32_t output = 16) { unary_op_init_common(input, output); }

inline void copy_tile(uint32_t buffer, uint32_t tile, uint32_t dst) {
  __engine::operate({__engine::Operation::Copy}, buffer, tile, __engine::noBuffer, 0, dst);
}

inline void copy_block_matmul_partials(uint32_t buffer, uint32_t firstTile, uint32_t firstDst,
                                       uint32_t count) {
  for (uint32_t i = 0; i < count; ++i)
    copy_tile(buffer, firstTile + i, firstDst + i);
}

inline void transpose_wh_init_short(uint32_t) {
  __engine::prepare({__engine::Operation::Transpose});
}

inline void transpose_wh_init(uint32_t input, uint32_t output = 16) {
  __engine::startUp(input, input, output);
  transpose_wh_init_short(input);
}

inline void transpose_wh_tile(uint32_t buffer, uint32_t tile, uint32_t dst) {
  __engine::operate({__engine::Operation::Transpose}, buffer, tile, __engine::noBuffer, 0, dst);
}

/// It takes the matrix unit from whatever it was set up for.
template <bool = false> void transpose_wh_dest_init_short() { __engine::prepare({}); }

template <bool = false> void transpose_wh_dest(uint32_t dst) {
  MATH((__engine::crosslane_tt_transpose_dst(dst)));
}

} // namespace ckernel
__CROSSLANE_END
