#pragma once

enum class ProgrammableCoreType : uint8_t { TENSIX };

template <ProgrammableCoreType = ProgrammableCoreType::TENSIX>
uint32_t get_semaphore(uint32_t __id) {
  return __calls::crosslane_tt_semaphore_address(__id);
}

inline void noc_semaphore_wait(volatile uint32_t *__word, uint32_t __value) {
  __calls::crosslane_tt_semaphore_wait(__word, __value, false);
}
inline void noc_semaphore_wait_min(volatile uint32_t *__word, uint32_t __value) {
  __calls::crosslane_tt_semaphore_wait(__word, __value, true);
}
inline void noc_semaphore_set(volatile uint32_t *__word, uint32_t __value) { *__word = __value; }

template <bool _IsPosted = false>
void noc_semaphore_inc(uint64_t __word, uint32_t __amount, uint8_t __noc = noc_index, uint8_t = 0) {
  __calls::crosslane_tt_noc_increment(__amount, __word, __noc, _IsPosted);
}

inline void noc_semaphore_set_remote(uint32_t __from, uint64_t __to, uint8_t __noc = noc_index) {
  noc_async_write(__from, __to, sizeof(uint32_t), __noc);
}

template <class... _Options>
void noc_semaphore_set_multicast(uint32_t __from, uint64_t __to, uint32_t __destinations,
                                 _Options... __options) {
  noc_async_write_multicast(__from, __to, sizeof(uint32_t), __destinations, __options...);
}

template <class... _Options>
void noc_semaphore_set_multicast_loopback_src(uint32_t __from, uint64_t __to,
                                              uint32_t __destinations, _Options... __options) {
  noc_async_write_multicast_loopback_src(__from, __to, sizeof(uint32_t), __destinations,
                                         __options...);
}
