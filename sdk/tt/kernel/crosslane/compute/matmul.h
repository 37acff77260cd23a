// DST += in0 in1. The first operand goes to SrcB, and the second, which may be transposed, to SrcA.
#pragma once

#include "steps.h"

__CROSSLANE_BEGIN
namespace ckernel {

inline void mm_init_short(uint32_t = 0, uint32_t = 1, uint32_t transposes = 0) {
  __engine::prepare({__engine::Operation::Matmul},
                    transposes ? __engine::SwapsFaces | __engine::TransposesFaces : 0U);
}

inline void mm_init(uint32_t in0 = 0, uint32_t in1 = 1, uint32_t output = 16,
                    uint32_t transposes = 0) {
  __engine::startUp(in1, in0, output);
  mm_init_short(in0, in1, transposes);
}

inline void mm_init_short_with_dt(uint32_t in0 = 0, uint32_t in1 = 1, uint32_t oldSrcA = 2,
                                  uint32_t transposes = 0) {
  __engine::configureSrcA(in1, oldSrcA);
  mm_init_short(in0, in1, transposes);
}

/// The init decides whether to transpose.
inline void matmul_tiles(uint32_t in0, uint32_t in1, uint32_t tile0, uint32_t tile1, uint32_t dst,
                         uint32_t = 0) {
  __engine::operate({__engine::Operation::Matmul}, in1, tile1, in0, tile0, dst);
}

inline void mm_block_init(uint32_t in0 = 0, uint32_t in1 = 1, uint32_t output = 16,
                          uint32_t transposes = 0, uint32_t = 1, uint32_t = 1, uint32_t = 1) {
  mm_init(in0, in1, output, transposes);
}

inline void mm_block_init_short(uint32_t in0 = 0, uint32_t in1 = 1, uint32_t transposes = 0,
                                uint32_t = 1, uint32_t = 1, uint32_t = 1) {
  mm_init_short(in0, in1, transposes);
}

inline void mm_block_init_short_with_dt(uint32_t in0 = 0, uint32_t in1 = 1, uint32_t oldIn1 = 2,
                                        uint32_t transposes = 0, uint32_t = 1, uint32_t = 1,
                                        uint32_t = 1) {
  mm_init_short_with_dt(in0, in1, oldIn1, transposes);
}

inline void mm_block_init_short_with_both_dt(uint32_t in0, uint32_t in1, uint32_t oldIn0,
                                             uint32_t oldIn1, uint32_t transposes = 0, uint32_t = 1,
                                             uint32_t = 1, uint32_t = 1) {
  __engine::configureSrcB(in0, oldIn0);
  mm_init_short_with_dt(in0, in1, oldIn1, transposes);
}

/// One step along the inner dimension: a column of in0, whose rows are `inner` tiles long, times a
/// row of in1.
inline void matmul_block(uint32_t in0, uint32_t in1, uint32_t tile0, uint32_t tile1, uint32_t dst,
                         uint32_t, uint32_t columns, uint32_t rows, uint32_t inner) {
  for (uint32_t row = 0; row < rows; ++row)
    for (uint32_t column = 0; column < columns; ++column)
      matmul_tiles(in0, in1, tile0 + row * inner, tile1 + column, dst + row * columns + column);
}

} // namespace ckernel
__CROSSLANE_END
