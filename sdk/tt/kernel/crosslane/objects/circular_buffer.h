#pragma once

#include "noc.h"

__CROSSLANE_BEGIN
namespace experimental {

class CircularBuffer {
public:
  enum class AddrSelector { WRITE_PTR, READ_PTR };

  explicit CircularBuffer(uint32_t __index) : __index(__index) {}

  uint32_t get_cb_id() const { return __index; }
  uint32_t get_read_ptr() const { return get_local_cb_interface(__index).fifo_rd_ptr; }
  uint32_t get_write_ptr() const { return get_local_cb_interface(__index).fifo_wr_ptr; }
  uint32_t get_tile_size() const { return ::get_tile_size(__index); }
  uint32_t get_tile_hw() const { return ::get_tile_hw(__index); }
  DataFormat get_dataformat() const { return ::get_dataformat(__index); }

  void reserve_back(uint32_t __pages) { cb_reserve_back(__index, __pages); }
  void push_back(uint32_t __pages) { cb_push_back(__index, __pages); }
  void wait_front(uint32_t __pages) { cb_wait_front(__index, __pages); }
  void pop_front(uint32_t __pages) { cb_pop_front(__index, __pages); }
  bool pages_available_at_front(uint32_t __pages) const {
    return cb_pages_available_at_front(__index, __pages);
  }
  bool pages_reservable_at_back(uint32_t __pages) const {
    return cb_pages_reservable_at_back(__index, __pages);
  }

#ifdef COMPILE_FOR_TRISC
  uint32_t get_tile_address(uint32_t __tile) { return ckernel::get_tile_address(__index, __tile); }
  uint32_t read_tile_value(uint32_t __tile, uint32_t __word) {
    return ckernel::read_tile_value(__index, __tile, __word);
  }
#endif

private:
  uint32_t __index;
};

#ifndef COMPILE_FOR_TRISC
/// A buffer alone is read at its front and written at its back. This is one of its two ends.
template <CircularBuffer::AddrSelector _End> struct CircularBufferView {
  const CircularBuffer &cb;
};
template <CircularBuffer::AddrSelector _End>
CircularBufferView<_End> use(const CircularBuffer &__buffer) {
  return {__buffer};
}

struct __in_buffer {
  uint32_t __address(const CircularBuffer &__buffer, bool __isFront) const {
    return (__isFront ? __buffer.get_read_ptr() : __buffer.get_write_ptr()) + offset_bytes;
  }
  template <CircularBuffer::AddrSelector _End>
  uint32_t __address(CircularBufferView<_End> __view, bool) const {
    return __address(__view.cb, _End == CircularBuffer::AddrSelector::READ_PTR);
  }
  uint32_t offset_bytes;
};

struct __buffer_traits : __end_traits<__in_buffer, true> {
  struct dst_args_mcast_type {
    uint32_t noc_x_start, noc_y_start, noc_x_end, noc_y_end, offset_bytes;
  };
  template <Noc::AddressType, class _End>
  static uint64_t dst_addr_mcast(const _End &__end, const Noc &, const dst_args_mcast_type &__to) {
    return get_noc_multicast_addr(__to.noc_x_start, __to.noc_y_start, __to.noc_x_end,
                                  __to.noc_y_end,
                                  __in_buffer{__to.offset_bytes}.__address(__end, false));
  }
};
template <> struct noc_traits_t<CircularBuffer> : __buffer_traits {};
template <CircularBuffer::AddrSelector _End>
struct noc_traits_t<CircularBufferView<_End>> : __buffer_traits {};
#endif

} // namespace experimental
__CROSSLANE_END
