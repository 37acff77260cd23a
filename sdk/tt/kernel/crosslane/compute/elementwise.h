#pragma once

#include "steps.h"

__CROSSLANE_BEGIN
namespace ckernel {

inline void binary_op_init_common(uint32_t srcA, uint32_t srcB, uint32_t output = 16) {
  __engine::startUp(srcA, srcB, output);
}

template <bool isFull, EltwiseBinaryType type>
void binary_tiles_init(uint32_t, uint32_t, bool accumulates = false) {
  __engine::prepare({__engine::operationOf<type>()}, accumulates ? __engine::Accumulates : 0U);
}

template <bool isFull = false, EltwiseBinaryType type = ELWADD> void binary_op_specific_init() {
  binary_tiles_init<isFull, type>(0, 1);
}

inline void add_tiles_init(uint32_t srcA = 0, uint32_t srcB = 1, bool accumulates = false) {
  binary_tiles_init<true, ELWADD>(srcA, srcB, accumulates);
}

inline void sub_tiles_init(uint32_t srcA = 0, uint32_t srcB = 1, bool accumulates = false) {
  binary_tiles_init<true, ELWSUB>(srcA, srcB, accumulates);
}

inline void mul_tiles_init(uint32_t srcA = 0, uint32_t srcB = 1) {
  binary_tiles_init<true, ELWMUL>(srcA, srcB);
}

inline void add_tiles_init_nof() { add_tiles_init(); }
inline void sub_tiles_init_nof() { sub_tiles_init(); }
inline void mul_tiles_init_f() { mul_tiles_init(); }

inline void add_tiles(uint32_t srcA, uint32_t srcB, uint32_t tileA, uint32_t tileB, uint32_t dst) {
  __engine::operate({__engine::Operation::Add}, srcA, tileA, srcB, tileB, dst);
}

inline void sub_tiles(uint32_t srcA, uint32_t srcB, uint32_t tileA, uint32_t tileB, uint32_t dst) {
  __engine::operate({__engine::Operation::Subtract}, srcA, tileA, srcB, tileB, dst);
}

inline void mul_tiles(uint32_t srcA, uint32_t srcB, uint32_t tileA, uint32_t tileB, uint32_t dst) {
  __engine::operate({__engine::Operation::Multiply}, srcA, tileA, srcB, tileB, dst);
}

template <EltwiseBinaryType type, EltwiseBinaryReuseDestType reuse>
constexpr __engine::Mode __modeWithReuse() {
  static_assert(reuse != EltwiseBinaryReuseDestType::NONE, "say which operand comes from DST");
  return {__engine::operationOf<type>(), __engine::Broadcast::None,
          static_cast<__engine::Reuse>(reuse)};
}

template <EltwiseBinaryType type = ELWADD,
          EltwiseBinaryReuseDestType reuse = EltwiseBinaryReuseDestType::NONE>
void binary_dest_reuse_tiles_init(uint32_t) {
  __engine::prepare(__modeWithReuse<type, reuse>());
}

template <EltwiseBinaryType type = ELWADD,
          EltwiseBinaryReuseDestType reuse = EltwiseBinaryReuseDestType::NONE>
void binary_dest_reuse_tiles(uint32_t buffer, uint32_t tile, uint32_t dst) {
  constexpr bool isB = reuse == EltwiseBinaryReuseDestType::DEST_TO_SRCA;
  __engine::operate(__modeWithReuse<type, reuse>(), isB ? __engine::noBuffer : buffer, tile,
                    isB ? buffer : __engine::noBuffer, tile, dst);
}

} // namespace ckernel
__CROSSLANE_END
