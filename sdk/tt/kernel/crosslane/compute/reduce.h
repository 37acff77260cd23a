// Sums and maxima of rows, columns or whole tiles. An average is a sum with a suitable scaler.
#pragma once

#include "steps.h"

#if defined(REDUCE_OP) && defined(REDUCE_DIM)
#define __CROSSLANE_POOL PoolType pool = REDUCE_OP
#define __CROSSLANE_DIMENSION ReduceDim dimension = REDUCE_DIM
#else
#define __CROSSLANE_POOL PoolType pool
#define __CROSSLANE_DIMENSION ReduceDim dimension
#endif

__CROSSLANE_BEGIN
namespace ckernel {

constexpr __engine::Reduction __reductionOf(ReduceDim dimension) {
  return dimension == REDUCE_ROW   ? __engine::Reduction::EachRow
         : dimension == REDUCE_COL ? __engine::Reduction::EachColumn
                                   : __engine::Reduction::All;
}

template <__CROSSLANE_POOL, __CROSSLANE_DIMENSION> void reduce_init_delta_math() {
  __engine::prepare({__engine::Operation::Reduce});
}

template <__CROSSLANE_POOL, __CROSSLANE_DIMENSION>
void reduce_init_delta_no_pack(uint32_t = 0, uint32_t = 1) {
  reduce_init_delta_math<pool, dimension>();
}

template <__CROSSLANE_POOL, __CROSSLANE_DIMENSION>
void reduce_init_short(uint32_t, uint32_t, uint32_t = 16) {
  reduce_init_delta_math<pool, dimension>();
  PACK((__engine::crosslane_tt_set_pack_mask(__reductionOf(dimension))));
}

template <bool atStart, __CROSSLANE_POOL, __CROSSLANE_DIMENSION>
void reduce_init_delta(uint32_t = 0, uint32_t = 0, uint32_t = 0) {
  reduce_init_short<pool, dimension>(0, 1);
}

/// The older form is a full init. Its flag is `auto` so that no PoolType converts to it.
template <auto atStart, __CROSSLANE_POOL, __CROSSLANE_DIMENSION>
std::enable_if_t<std::is_integral_v<decltype(atStart)>> reduce_init(uint32_t input, uint32_t scaler,
                                                                    uint32_t output = 16) {
  __engine::startUp(input, scaler, output);
  reduce_init_short<pool, dimension>(input, scaler);
}

template <__CROSSLANE_POOL, __CROSSLANE_DIMENSION, bool = false>
void reduce_init(uint32_t input, uint32_t scaler, uint32_t) {
  reduce_init_short<pool, dimension>(input, scaler);
}

template <bool = false> void reduce_uninit(uint32_t = 0) {
  PACK((__engine::crosslane_tt_set_pack_mask(__engine::Reduction::None)));
}

template <ReduceDim = REDUCE_ROW> void reduce_revert_delta(uint32_t = 16) { reduce_uninit(); }

template <__CROSSLANE_POOL, __CROSSLANE_DIMENSION, bool = false>
void reduce_tile(uint32_t input, uint32_t scaler, uint32_t tile, uint32_t scalerTile,
                 uint32_t dst) {
  UNPACK((__engine::crosslane_tt_unpack(input, tile, scaler, scalerTile)));
  MATH((__engine::crosslane_tt_reduce(__reductionOf(dimension), pool == MAX, dst)));
}

} // namespace ckernel
__CROSSLANE_END

#undef __CROSSLANE_POOL
#undef __CROSSLANE_DIMENSION
