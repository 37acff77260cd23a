#pragma once

#include "steps.h"

__CROSSLANE_BEGIN
namespace ckernel {

template <bool isOutOfOrder = false>
void pack_tile(uint32_t dst, uint32_t buffer, uint32_t tile = 0) {
  if constexpr (isOutOfOrder) {
    PACK((__engine::crosslane_tt_pack_at(dst, buffer, tile)));
  } else {
    PACK((__engine::crosslane_tt_pack_next(dst, buffer)));
  }
}

inline void pack_tile_block(uint32_t firstDst, uint32_t buffer, uint32_t count) {
  for (uint32_t i = 0; i < count; ++i)
    pack_tile(firstDst + i, buffer);
}

inline void matmul_pack_tile(uint32_t firstDst, uint32_t buffer, uint32_t count) {
  pack_tile_block(firstDst, buffer, count);
}

inline void pack_reconfig_data_format(uint32_t buffer) { __engine::configurePacker(buffer); }

inline void pack_reconfig_data_format(uint32_t old, uint32_t buffer) {
  __engine::configurePacker(buffer, old);
}

inline void pack_reconfig_l1_acc(uint32_t accumulates) {
  PACK((__engine::crosslane_tt_set_pack_accumulation(accumulates != 0)));
}

inline void pack_relu_config(uint32_t setting) {
  PACK((__engine::crosslane_tt_set_pack_relu(setting)));
}

#ifdef TRISC_PACK
inline void llk_pack_relu_config(uint32_t setting) { pack_relu_config(setting); }
inline void llk_pack_reconfig_l1_acc(uint32_t accumulates) { pack_reconfig_l1_acc(accumulates); }
#endif

} // namespace ckernel
__CROSSLANE_END
