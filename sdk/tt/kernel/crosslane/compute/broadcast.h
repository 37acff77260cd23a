// Element-wise operations in which a row, a column or one value of the second tile stands for all.
#pragma once

#include "steps.h"

__CROSSLANE_BEGIN
namespace ckernel {

template <EltwiseBinaryType type, BroadcastType part> constexpr __engine::Mode __broadcastMode() {
  return {__engine::operationOf<type>(), static_cast<__engine::Broadcast>(part)};
}

template <EltwiseBinaryType type, BroadcastType part>
void init_bcast(uint32_t srcA, uint32_t srcB, uint32_t output = 16) {
  __engine::startUp(srcA, srcB, output);
  __engine::prepare(__broadcastMode<type, part>());
}

template <EltwiseBinaryType type, BroadcastType part>
void any_tiles_bcast(uint32_t srcA, uint32_t srcB, uint32_t tileA, uint32_t tileB, uint32_t dst,
                     uint32_t row = 0) {
  __engine::operate(__broadcastMode<type, part>(), srcA, tileA, srcB, tileB, dst, row);
}

#define __CROSSLANE_BROADCAST_OF(verb, type, noun, part)                                           \
  inline void verb##_bcast_##noun##_init_short(uint32_t = 0, uint32_t = 1) {                       \
    __engine::prepare(__broadcastMode<type, part>());                                              \
  }                                                                                                \
  inline void verb##_tiles_bcast_##noun(uint32_t srcA, uint32_t srcB, uint32_t tileA,              \
                                        uint32_t tileB, uint32_t dst, uint32_t row = 0) {          \
    any_tiles_bcast<type, part>(srcA, srcB, tileA, tileB, dst, row);                               \
  }

#define __CROSSLANE_BROADCASTS(verb, type)                                                         \
  __CROSSLANE_BROADCAST_OF(verb, type, rows, ROW)                                                  \
  __CROSSLANE_BROADCAST_OF(verb, type, cols, COL)                                                  \
  __CROSSLANE_BROADCAST_OF(verb, type, scalar, SCALAR)                                             \
  inline void verb##_tiles_bcast_scalar_init_short(uint32_t = 0, uint32_t = 1) {                   \
    verb##_bcast_scalar_init_short();                                                              \
  }                                                                                                \
  template <BroadcastType part>                                                                    \
  void verb##_tiles_bcast(uint32_t srcA, uint32_t srcB, uint32_t tileA, uint32_t tileB,            \
                          uint32_t dst, uint32_t row = 0) {                                        \
    any_tiles_bcast<type, part>(srcA, srcB, tileA, tileB, dst, row);                               \
  }

__CROSSLANE_BROADCASTS(add, ELWADD)
__CROSSLANE_BROADCASTS(sub, ELWSUB)
__CROSSLANE_BROADCASTS(mul, ELWMUL)
#undef __CROSSLANE_BROADCASTS
#undef __CROSSLANE_BROADCAST_OF

template <BroadcastType part> constexpr __engine::Mode __unaryBroadcastMode() {
  return {__engine::Operation::Copy, static_cast<__engine::Broadcast>(part)};
}

template <BroadcastType part> void unary_bcast_init(uint32_t input, uint32_t output) {
  __engine::startUp(input, input, output);
  __engine::prepare(__unaryBroadcastMode<part>());
}

template <BroadcastType oldPart, BroadcastType part>
void reconfigure_unary_bcast(uint32_t oldInput, uint32_t input, uint32_t oldOutput,
                             uint32_t output) {
  __engine::configureSrcA(input, oldInput);
  __engine::configureSrcB(input, oldInput);
  __engine::configurePacker(output, oldOutput);
  __engine::prepare(__unaryBroadcastMode<part>());
}

template <BroadcastType part> void unary_bcast(uint32_t buffer, uint32_t tile, uint32_t dst) {
  __engine::operate(__unaryBroadcastMode<part>(), part == NONE ? buffer : __engine::noBuffer, tile,
                    part == NONE ? __engine::noBuffer : buffer, tile, dst);
}

/// The next operation's init undoes all that there is to undo.
template <BroadcastType> void unary_bcast_uninit(uint32_t) {}

} // namespace ckernel
__CROSSLANE_END
