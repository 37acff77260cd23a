// DPRINT of whole pages and tiles, a row to a line.
#pragma once

__CROSSLANE_BEGIN

namespace tt::data_movement::common {

template <class _Element, class _Show>
void __print_pages(uint32_t __address, uint32_t __length, uint32_t __first, uint32_t __pages,
                   _Show __show) {
  for (uint32_t __page = __first; __page - __first < __pages; ++__page) {
    DPRINT << __page << ": ";
    for (uint32_t __index = 0; __index < __length; ++__index)
      DPRINT << __show(reinterpret_cast<_Element *>(__address)[__page * __length + __index]) << ' ';
    DPRINT << ENDL();
  }
}

#define __CROSSLANE_PAGE_PRINTER(name, Element, show)                                              \
  inline void name(uint32_t __address, uint32_t __length, uint32_t __pages,                        \
                   uint32_t __first = 0) {                                                         \
    __print_pages<Element>(__address, __length, __first, __pages, show);                           \
  }
__CROSSLANE_PAGE_PRINTER(print_bf16_pages, uint16_t, BF16)
__CROSSLANE_PAGE_PRINTER(print_f32_pages, float, F32)
__CROSSLANE_PAGE_PRINTER(print_u16_pages, uint16_t, U32)
#undef __CROSSLANE_PAGE_PRINTER

} // namespace tt::data_movement::common

namespace tt::compute::common {

inline void print_tile_rows(uint32_t __index, uint32_t __tile, bool __untilizes = false,
                            uint8_t __top = 0, uint8_t __bottom = 32, uint8_t __left = 0,
                            uint8_t __right = 32) {
  DPRINT << TSLICE(__index, __tile, {__top, __bottom, 1, __left, __right, 1}, true, __untilizes);
}
inline void print_full_tile(uint32_t __index, uint32_t __tile = 0, bool __untilizes = false) {
  print_tile_rows(__index, __tile, __untilizes);
}

} // namespace tt::compute::common

__CROSSLANE_END
