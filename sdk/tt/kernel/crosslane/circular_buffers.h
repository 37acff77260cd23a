#pragma once

constexpr DataFormat get_dataformat(int32_t __index) {
  constexpr uint8_t __formats[] = {__CROSSLANE_FORMATS};
  return DataFormat(__formats[__index]);
}
constexpr int32_t get_tile_size(int32_t __index) { return tt::tile_size(get_dataformat(__index)); }
constexpr uint32_t get_tile_hw(int32_t) { return tt::constants::TILE_HW; }
constexpr uint32_t get_tile_num_faces(int32_t) { return 4; }

namespace ckernel {

// In a compute kernel, UNPACK consumes and PACK produces.
#if __CROSSLANE_CHECKED
#define __CROSSLANE_ELSEWHERE(owner) __calls::crosslane_tt_cb_is_for_##owner(__func__)
#else
#define __CROSSLANE_ELSEWHERE(owner)
#endif
#if defined(TRISC_MATH) || defined(TRISC_PACK)
#define __CROSSLANE_AT_FRONT(call) __CROSSLANE_ELSEWHERE(unpack)
#else
#define __CROSSLANE_AT_FRONT(call) __calls::crosslane_tt_cb_##call(__index, __pages)
#endif
#if defined(TRISC_MATH) || defined(TRISC_UNPACK)
#define __CROSSLANE_AT_BACK(call) __CROSSLANE_ELSEWHERE(pack)
#else
#define __CROSSLANE_AT_BACK(call) __calls::crosslane_tt_cb_##call(__index, __pages)
#endif

inline void cb_wait_front(uint32_t __index, uint32_t __pages) { __CROSSLANE_AT_FRONT(wait); }
inline void cb_pop_front(uint32_t __index, uint32_t __pages) { __CROSSLANE_AT_FRONT(pop); }
inline void cb_reserve_back(uint32_t __index, uint32_t __pages) { __CROSSLANE_AT_BACK(reserve); }
inline void cb_push_back(uint32_t __index, uint32_t __pages) { __CROSSLANE_AT_BACK(push); }

#undef __CROSSLANE_AT_BACK
#undef __CROSSLANE_AT_FRONT
#undef __CROSSLANE_ELSEWHERE

} // namespace ckernel

inline bool cb_pages_available_at_front(uint32_t __index, uint32_t __pages) {
  return __calls::crosslane_tt_cb_has(__index, __pages, false);
}
inline bool cb_pages_reservable_at_back(uint32_t __index, uint32_t __pages) {
  return __calls::crosslane_tt_cb_has(__index, __pages, true);
}

inline uint32_t get_read_ptr(uint32_t __index) {
  return __calls::crosslane_tt_cb_address(__index, false);
}
inline uint32_t get_write_ptr(uint32_t __index) {
  return __calls::crosslane_tt_cb_address(__index, true);
}
