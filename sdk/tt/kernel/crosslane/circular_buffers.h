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

/// Sizes and addresses are in bytes, but on a TRISC in units of 16.
struct LocalCBInterface {
  const uint32_t fifo_size, fifo_limit, fifo_page_size, fifo_num_pages, fifo_rd_ptr, fifo_wr_ptr;
};

/// A copy, so that a kernel which moves a pointer by itself does not compile.
inline LocalCBInterface get_local_cb_interface(uint32_t __index) {
#ifdef COMPILE_FOR_TRISC
  constexpr uint32_t __unit = 16;
#else
  constexpr uint32_t __unit = 1;
#endif
  const auto [__address, __bytes, __pageBytes] = __calls::crosslane_tt_cb_extent(__index);
  return {__bytes / __unit,
          (__address + __bytes) / __unit,
          __pageBytes / __unit,
          __bytes / __pageBytes,
          __calls::crosslane_tt_cb_address(__index, false) / __unit,
          __calls::crosslane_tt_cb_address(__index, true) / __unit};
}

inline uint32_t get_read_ptr(uint32_t __index) {
  return __calls::crosslane_tt_cb_address(__index, false);
}
inline uint32_t get_write_ptr(uint32_t __index) {
  return __calls::crosslane_tt_cb_address(__index, true);
}

#ifdef COMPILE_FOR_TRISC
namespace ckernel {

inline uint32_t __front_tile(uint32_t __index, uint32_t __tile) {
  return get_read_ptr(__index) + __tile * __calls::crosslane_tt_cb_extent(__index).pageBytes;
}

// Only UNPACK knows a buffer's front, and it tells the other two.
inline uint32_t get_tile_address(uint32_t __index, uint32_t __tile) {
  return __calls::crosslane_tt_from_unpack(0 UNPACK(+__front_tile(__index, __tile)));
}
inline uint32_t read_tile_value(uint32_t __index, uint32_t __tile, uint32_t __word) {
  return __calls::crosslane_tt_from_unpack(
      0 UNPACK(+reinterpret_cast<uint32_t *>(__front_tile(__index, __tile))[__word]));
}

} // namespace ckernel
#endif
