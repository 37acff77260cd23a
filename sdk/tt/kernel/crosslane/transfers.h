// Reads and writes over the NoC. The model has one virtual channel, and packets of any size.
#pragma once

template <uint32_t _MostBytes = 0, bool _Traces = true>
void noc_async_read(uint64_t __from, uint32_t __to, uint32_t __bytes, uint8_t __noc = noc_index,
                    uint32_t = 0) {
  __calls::crosslane_tt_noc_read(__from, __to, __bytes, __noc);
}

template <uint32_t _MostBytes = 0, bool _Traces = true, bool _IsPosted = false>
void noc_async_write(uint32_t __from, uint64_t __to, uint32_t __bytes, uint8_t __noc = noc_index,
                     uint32_t = 0) {
  __calls::crosslane_tt_noc_write(__from, __to, __bytes, __noc, _IsPosted);
}

template <bool _Traces = true>
void noc_async_read_one_packet(uint64_t __from, uint32_t __to, uint32_t __bytes,
                               uint8_t __noc = noc_index, uint32_t = 0) {
  noc_async_read(__from, __to, __bytes, __noc);
}

template <bool _Traces = true, bool _IsPosted = false>
void noc_async_write_one_packet(uint32_t __from, uint64_t __to, uint32_t __bytes,
                                uint8_t __noc = noc_index, uint32_t = 0) {
  noc_async_write<0, _Traces, _IsPosted>(__from, __to, __bytes, __noc);
}

template <class _Pages, bool _Traces = true>
void noc_async_read_page(uint32_t __page, const _Pages &__pages, uint32_t __to,
                         uint32_t __offset = 0, uint8_t __noc = noc_index) {
  noc_async_read(__pages.get_noc_addr(__page, __offset, __noc), __to, __pages.__page_bytes(),
                 __noc);
}

/// A size of 0 means a page.
template <class _Pages, bool _Traces = true, bool _IsPosted = false>
void noc_async_write_page(uint32_t __page, const _Pages &__pages, uint32_t __from,
                          uint32_t __bytes = 0, uint32_t __offset = 0, uint8_t __noc = noc_index) {
  noc_async_write<0, _Traces, _IsPosted>(__from, __pages.get_noc_addr(__page, __offset, __noc),
                                         __bytes != 0 ? __bytes : __pages.__page_bytes(), __noc);
}

template <class _Pages>
void noc_async_read_tile(uint32_t __page, const _Pages &__pages, uint32_t __to,
                         uint32_t __offset = 0, uint8_t __noc = noc_index) {
  noc_async_read_page(__page, __pages, __to, __offset, __noc);
}

template <class _Pages>
void noc_async_write_tile(uint32_t __page, const _Pages &__pages, uint32_t __from,
                          uint8_t __noc = noc_index) {
  noc_async_write_page(__page, __pages, __from, 0, 0, __noc);
}

template <class _Args>
void noc_async_read_shard(uint32_t __shard, const TensorAccessor<_Args> &__tensor, uint32_t __to,
                          uint8_t __noc = noc_index) {
  noc_async_read(__tensor.get_shard_noc_addr(__shard), __to, __tensor.__shard_bytes(), __noc);
}

template <class _Args>
void noc_async_write_shard(uint32_t __shard, const TensorAccessor<_Args> &__tensor, uint32_t __from,
                           uint8_t __noc = noc_index) {
  noc_async_write(__from, __tensor.get_shard_noc_addr(__shard), __tensor.__shard_bytes(), __noc);
}

// Before 2025 a second flag, for reserving the path, came where the NoC does now.
#define __CROSSLANE_MULTICAST(name, includesSender)                                                \
  template <uint32_t _MostBytes = 0, class _Last = uint8_t>                                        \
  void name(uint32_t __from, uint64_t __to, uint32_t __bytes, uint32_t __destinations,             \
            bool = false, _Last __last = noc_index, uint8_t __noc = noc_index) {                   \
    __calls::crosslane_tt_noc_multicast(__from, __to, __bytes,                                     \
                                        std::is_same_v<_Last, bool> ? __noc : __last,              \
                                        __destinations, includesSender);                           \
  }
__CROSSLANE_MULTICAST(noc_async_write_multicast, false)
__CROSSLANE_MULTICAST(noc_async_write_multicast_one_packet, false)
__CROSSLANE_MULTICAST(noc_async_write_multicast_loopback_src, true)
#undef __CROSSLANE_MULTICAST

enum class InlineWriteDst : uint8_t { DEFAULT, L1, REG };

template <InlineWriteDst _Kind = InlineWriteDst::DEFAULT, bool _IsPosted = false,
          bool _Flushes = true>
void noc_inline_dw_write(uint64_t __to, uint32_t __value, uint8_t __byteMask = 0xf,
                         uint8_t __noc = noc_index, uint8_t = 0) {
  __calls::crosslane_tt_noc_write_word(__value, __to, __byteMask, __noc, _IsPosted);
}

#define __CROSSLANE_BARRIER(name, completions)                                                     \
  inline void name(uint8_t __noc = noc_index) {                                                    \
    using namespace __calls;                                                                       \
    crosslane_tt_noc_barrier(completions, __noc, anyTransaction);                                  \
  }
__CROSSLANE_BARRIER(noc_async_read_barrier, ReadsLanded)
__CROSSLANE_BARRIER(noc_async_write_barrier, WritesLanded)
__CROSSLANE_BARRIER(noc_async_atomic_barrier, AtomicsLanded)
__CROSSLANE_BARRIER(noc_async_full_barrier, ReadsLanded | WritesLanded | AtomicsLanded)
__CROSSLANE_BARRIER(noc_async_writes_flushed, WritesLeft)
__CROSSLANE_BARRIER(noc_async_posted_writes_flushed, WritesLeft)
#undef __CROSSLANE_BARRIER
