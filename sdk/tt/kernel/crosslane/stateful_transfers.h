// Transfers that take their core, size or transaction from an earlier call.
#pragma once

constexpr uint64_t __on_core_of(uint64_t __earlier, uint32_t __address) {
  return __earlier >> 32 << 32 | __address;
}

inline void noc_async_read_set_state(uint64_t __from, uint8_t __noc = noc_index) {
  __calls::crosslane_tt_noc_state(__noc)->readAddress = __from;
}

template <bool _UsesChannel = false>
void noc_async_read_one_packet_set_state(uint64_t __from, uint32_t __bytes, uint32_t = 0,
                                         uint8_t __noc = noc_index) {
  noc_async_read_set_state(__from, __noc);
  __calls::crosslane_tt_noc_state(__noc)->readBytes = __bytes;
}

template <bool _Counts = true>
void noc_async_read_with_state(uint32_t __from, uint32_t __to, uint32_t __bytes,
                               uint8_t __noc = noc_index) {
  noc_async_read(__on_core_of(__calls::crosslane_tt_noc_state(__noc)->readAddress, __from), __to,
                 __bytes, __noc);
}

template <bool _Counts = true, bool _UsesChannel = false>
void noc_async_read_one_packet_with_state(uint32_t __from, uint32_t __to, uint32_t = 0,
                                          uint8_t __noc = noc_index) {
  noc_async_read_with_state(__from, __to, __calls::crosslane_tt_noc_state(__noc)->readBytes, __noc);
}

template <bool _IsPosted = false>
void noc_async_write_one_packet_set_state(uint64_t __to, uint32_t __bytes,
                                          uint8_t __noc = noc_index, uint8_t = 0) {
  __calls::NocState &__state = *__calls::crosslane_tt_noc_state(__noc);
  __state.writeAddress = __to;
  __state.writeBytes = __bytes;
}

template <bool _IsPosted = false>
void noc_async_write_one_packet_with_state(uint32_t __from, uint32_t __to,
                                           uint8_t __noc = noc_index) {
  const __calls::NocState &__state = *__calls::crosslane_tt_noc_state(__noc);
  noc_async_write<0, true, _IsPosted>(__from, __on_core_of(__state.writeAddress, __to),
                                      __state.writeBytes, __noc);
}

inline void noc_async_read_set_trid(uint32_t __transaction = 0, uint8_t __noc = noc_index) {
  __calls::crosslane_tt_noc_state(__noc)->readTransaction = __transaction;
}
inline void noc_async_write_set_trid(uint32_t __transaction = 0, uint8_t __noc = noc_index) {
  __calls::crosslane_tt_noc_state(__noc)->writeTransaction = __transaction;
}

template <bool _SkipsUpdate = false, bool _SkipsCheck = false>
void noc_async_read_one_packet_with_state_with_trid(uint32_t __base, uint32_t __offset,
                                                    uint32_t __to, uint32_t __transaction = 0,
                                                    uint8_t __noc = noc_index) {
  noc_async_read_set_trid(__transaction, __noc);
  noc_async_read_one_packet_with_state(__base + __offset, __to, 0, __noc);
}

template <bool _Counts = true, bool _IsPosted = false>
void noc_async_write_one_packet_with_trid(uint32_t __from, uint64_t __to, uint32_t __bytes,
                                          uint32_t __transaction, uint8_t = 0,
                                          uint8_t __noc = noc_index, uint8_t = 0) {
  noc_async_write_set_trid(__transaction, __noc);
  noc_async_write<0, true, _IsPosted>(__from, __to, __bytes, __noc);
}

inline void noc_async_read_barrier_with_trid(uint32_t __transaction, uint8_t __noc = noc_index) {
  __calls::crosslane_tt_noc_barrier(__calls::ReadsLanded, __noc, __transaction);
}
inline void noc_async_write_barrier_with_trid(uint32_t __transaction, uint8_t __noc = noc_index) {
  __calls::crosslane_tt_noc_barrier(__calls::WritesLanded, __noc, __transaction);
}
inline void noc_async_write_flushed_with_trid(uint32_t __transaction, uint8_t __noc = noc_index) {
  __calls::crosslane_tt_noc_barrier(__calls::WritesLeft, __noc, __transaction);
}
