#pragma once

#include "noc.h"

__CROSSLANE_BEGIN
namespace experimental {

template <ProgrammableCoreType = ProgrammableCoreType::TENSIX> class Semaphore {
public:
  explicit Semaphore(uint32_t __id) : __address(get_semaphore(__id)) {}

  void set(uint32_t __value) { noc_semaphore_set(__word(), __value); }
  void wait(uint32_t __value) { noc_semaphore_wait(__word(), __value); }
  void wait_min(uint32_t __value) { noc_semaphore_wait_min(__word(), __value); }

  void up(uint32_t __amount) { __atomic_fetch_add(__word(), __amount, __ATOMIC_SEQ_CST); }
  void down(uint32_t __amount) {
    wait_min(__amount);
    up(-__amount);
  }
  void up(const Noc &__noc, uint32_t __x, uint32_t __y, uint32_t __amount, uint8_t = 0) {
    noc_semaphore_inc(get_noc_addr(__x, __y, __address), __amount, __noc.get_noc_id());
  }

  template <Noc::McastMode _Mode = Noc::McastMode::EXCLUDE_SRC>
  void set_multicast(const Noc &__noc, uint32_t __startX, uint32_t __startY, uint32_t __endX,
                     uint32_t __endY, uint32_t __destinations, bool = false) {
    __calls::crosslane_tt_noc_multicast(
        __address, get_noc_multicast_addr(__startX, __startY, __endX, __endY, __address),
        sizeof(uint32_t), __noc.get_noc_id(), __destinations, _Mode == Noc::McastMode::INCLUDE_SRC);
  }

private:
  volatile uint32_t *__word() const { return reinterpret_cast<volatile uint32_t *>(__address); }

  uint32_t __address;
};

} // namespace experimental
__CROSSLANE_END
