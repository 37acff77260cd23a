// Who holds DST, and which formats the unpackers expect.
#pragma once

#include "steps.h"

__CROSSLANE_BEGIN
namespace ckernel {

inline void tile_regs_acquire() { MATH((__engine::crosslane_tt_acquire_dst())); }
inline void tile_regs_commit() { MATH((__engine::crosslane_tt_commit_dst())); }
inline void tile_regs_wait() { PACK((__engine::crosslane_tt_wait_dst())); }
inline void tile_regs_release() { PACK((__engine::crosslane_tt_release_dst())); }

inline void acquire_dst(tt::DstMode = tt::DstMode::Half) {
  tile_regs_acquire();
  tile_regs_wait();
}

inline void release_dst(tt::DstMode = tt::DstMode::Half) {
  tile_regs_commit();
  tile_regs_release();
}

inline void compute_kernel_hw_startup(uint32_t srcA, uint32_t srcB, uint32_t output) {
  __engine::startUp(srcA, srcB, output);
}

inline void compute_kernel_hw_startup(uint32_t input, uint32_t output) {
  __engine::startUp(input, input, output);
}

#define __CROSSLANE_RECONFIGURE(name)                                                              \
  template <bool = false> void name##_srca(uint32_t buffer) { __engine::configureSrcA(buffer); }   \
  template <bool = false> void name##_srcb(uint32_t buffer) { __engine::configureSrcB(buffer); }   \
  template <bool = false> void name##_srca(uint32_t old, uint32_t buffer) {                        \
    __engine::configureSrcA(buffer, old);                                                          \
  }                                                                                                \
  template <bool = false> void name##_srcb(uint32_t old, uint32_t buffer) {                        \
    __engine::configureSrcB(buffer, old);                                                          \
  }                                                                                                \
  template <bool = false> void name(uint32_t srcA, uint32_t srcB) {                                \
    name##_srca(srcA);                                                                             \
    name##_srcb(srcB);                                                                             \
  }                                                                                                \
  template <bool = false> void name(uint32_t oldA, uint32_t srcA, uint32_t oldB, uint32_t srcB) {  \
    name##_srca(oldA, srcA);                                                                       \
    name##_srcb(oldB, srcB);                                                                       \
  }
__CROSSLANE_RECONFIGURE(reconfig_data_format)
__CROSSLANE_RECONFIGURE(unpack_reconfig_data_format)
#undef __CROSSLANE_RECONFIGURE

} // namespace ckernel
__CROSSLANE_END
