// The NoC as a class. Whatever can be an end of a transfer has a specialisation of noc_traits_t.
#pragma once

namespace experimental {}

#ifndef COMPILE_FOR_TRISC
__CROSSLANE_BEGIN
namespace experimental {

template <class _End> struct noc_traits_t;

class Noc {
  template <class _End> using _From = typename noc_traits_t<_End>::src_args_type;
  template <class _End> using _To = typename noc_traits_t<_End>::dst_args_type;

public:
  enum class AddressType { NOC, LOCAL_L1 };
  enum class BarrierMode { TXN_ID, FULL };
  enum class McastMode { INCLUDE_SRC, EXCLUDE_SRC };
  enum class ResponseMode { NON_POSTED, POSTED };
  enum class TxnIdMode { ENABLED, DISABLED };
  enum class VcSelection { DEFAULT, CUSTOM };
  static constexpr uint32_t INVALID_TXN_ID = __calls::anyTransaction;

  Noc() = default;
  explicit Noc(uint8_t __index) : __noc(__index) {}

  uint8_t get_noc_id() const { return __noc; }
  bool is_local_addr(uint64_t __address) const { return __address >> 36 == get_noc_addr(0) >> 36; }
  bool is_local_bank(uint32_t __x, uint32_t __y) const {
    return is_local_addr(get_noc_addr(__x, __y, 0));
  }

  template <TxnIdMode _Tag = TxnIdMode::DISABLED, uint32_t = 0, bool = true, class _S, class _D>
  void async_read(const _S &__source, const _D &__target, uint32_t __bytes, const _From<_S> &__from,
                  const _To<_D> &__to, uint32_t = 0, uint32_t __transaction = 0) const {
    if (_Tag == TxnIdMode::ENABLED)
      noc_async_read_set_trid(__transaction, __noc);
    noc_async_read(__start<true>(__source, __from), __end<false>(__target, __to), __bytes, __noc);
  }

  template <TxnIdMode _Tag = TxnIdMode::DISABLED, ResponseMode _Reply = ResponseMode::NON_POSTED,
            uint32_t = 0, bool = true, class _S, class _D>
  void async_write(const _S &__source, const _D &__target, uint32_t __bytes,
                   const _From<_S> &__from, const _To<_D> &__to, uint32_t = 0,
                   uint32_t __transaction = 0) const {
    if (_Tag == TxnIdMode::ENABLED)
      noc_async_write_set_trid(__transaction, __noc);
    __calls::crosslane_tt_noc_write(__start<false>(__source, __from), __end<true>(__target, __to),
                                    __bytes, __noc, _Reply == ResponseMode::POSTED);
  }

  template <McastMode _Mode = McastMode::EXCLUDE_SRC, TxnIdMode = TxnIdMode::DISABLED,
            ResponseMode = ResponseMode::NON_POSTED, uint32_t = 0, bool = true, class _S, class _D>
  void async_write_multicast(const _S &__source, const _D &__target, uint32_t __bytes,
                             uint32_t __destinations, const _From<_S> &__from,
                             const typename noc_traits_t<_D>::dst_args_mcast_type &__to,
                             bool = false, uint32_t = 0) const {
    __calls::crosslane_tt_noc_multicast(
        __start<false>(__source, __from),
        noc_traits_t<_D>::template dst_addr_mcast<AddressType::NOC>(__target, *this, __to), __bytes,
        __noc, __destinations, _Mode == McastMode::INCLUDE_SRC);
  }

  template <TxnIdMode = TxnIdMode::DISABLED, InlineWriteDst = InlineWriteDst::DEFAULT,
            ResponseMode _Reply = ResponseMode::NON_POSTED, class _D>
  void inline_dw_write(const _D &__target, uint32_t __value, const _To<_D> &__to,
                       uint8_t __byteMask = 0xf, uint32_t = 0, uint32_t = 0) const {
    __calls::crosslane_tt_noc_write_word(__value, __end<true>(__target, __to), __byteMask, __noc,
                                         _Reply == ResponseMode::POSTED);
  }

  // The state has the far core, and the size if a transfer is declared to be one packet at most.
  template <VcSelection = VcSelection::DEFAULT, uint32_t = 0, class _S>
  void set_async_read_state(const _S &__source, uint32_t __bytes, const _From<_S> &__from,
                            uint8_t = 0) const {
    noc_async_read_one_packet_set_state(__start<true>(__source, __from), __bytes, 0, __noc);
  }
  template <VcSelection = VcSelection::DEFAULT, uint32_t _Most = ~0U, class _S, class _D>
  void async_read_with_state(const _S &__source, const _D &__target, uint32_t __bytes,
                             const _From<_S> &__from, const _To<_D> &__to, uint8_t = 0) const {
    noc_async_read_with_state(__start<true>(__source, __from), __end<false>(__target, __to),
                              _Most <= NOC_MAX_BURST_SIZE ? __state().readBytes : __bytes, __noc);
  }
  template <ResponseMode = ResponseMode::NON_POSTED, uint32_t = 0, class _D>
  void set_async_write_state(const _D &__target, uint32_t __bytes, const _To<_D> &__to,
                             uint8_t = 0) const {
    noc_async_write_one_packet_set_state(__end<true>(__target, __to), __bytes, __noc);
  }
  template <ResponseMode _Reply = ResponseMode::NON_POSTED, uint32_t _Most = ~0U, class _S,
            class _D>
  void async_write_with_state(const _S &__source, const _D &__target, uint32_t __bytes,
                              const _From<_S> &__from, const _To<_D> &__to, uint8_t = 0) const {
    __calls::crosslane_tt_noc_write(
        __start<false>(__source, __from),
        __on_core_of(__state().writeAddress, __end<true>(__target, __to)),
        _Most <= NOC_MAX_BURST_SIZE ? __state().writeBytes : __bytes, __noc,
        _Reply == ResponseMode::POSTED);
  }

  template <BarrierMode _Mode = BarrierMode::FULL>
  void async_read_barrier(uint32_t __transaction = INVALID_TXN_ID) const {
    __await(__calls::ReadsLanded, _Mode, __transaction);
  }
  template <BarrierMode _Mode = BarrierMode::FULL>
  void async_write_barrier(uint32_t __transaction = INVALID_TXN_ID) const {
    __await(__calls::WritesLanded, _Mode, __transaction);
  }
  template <ResponseMode = ResponseMode::NON_POSTED, BarrierMode _Mode = BarrierMode::FULL>
  void async_writes_flushed(uint32_t __transaction = INVALID_TXN_ID) const {
    __await(__calls::WritesLeft, _Mode, __transaction);
  }
  void async_atomic_barrier() const { noc_async_atomic_barrier(__noc); }
  void async_full_barrier() const { noc_async_full_barrier(__noc); }

private:
  static constexpr AddressType __type(bool __isFar) {
    return __isFar ? AddressType::NOC : AddressType::LOCAL_L1;
  }
  template <bool _IsFar, class _S>
  uint64_t __start(const _S &__source, const _From<_S> &__from) const {
    return noc_traits_t<_S>::template src_addr<__type(_IsFar)>(__source, *this, __from);
  }
  template <bool _IsFar, class _D> uint64_t __end(const _D &__target, const _To<_D> &__to) const {
    return noc_traits_t<_D>::template dst_addr<__type(_IsFar)>(__target, *this, __to);
  }
  const __calls::NocState &__state() const { return *__calls::crosslane_tt_noc_state(__noc); }
  void __await(uint32_t __completion, BarrierMode __mode, uint32_t __transaction) const {
    __calls::crosslane_tt_noc_barrier(__completion, __noc,
                                      __mode == BarrierMode::FULL ? INVALID_TXN_ID : __transaction);
  }

  uint8_t __noc = noc_index;
};

/// The traits of an end for which `_Where::__address(end, isSource)` gives the address. One that
/// `_IsLocal` has no coordinates.
template <class _Where, bool _IsLocal = false> struct __end_traits {
  using src_args_type = _Where;
  using dst_args_type = _Where;

  template <Noc::AddressType _Type, class _End>
  static uint64_t src_addr(const _End &__end, const Noc &, const _Where &__where) {
    static_assert(!_IsLocal || _Type == Noc::AddressType::LOCAL_L1,
                  "this is the near end of a transfer: a read's target, or a write's source");
    return __where.__address(__end, true);
  }
  template <Noc::AddressType _Type, class _End>
  static uint64_t dst_addr(const _End &__end, const Noc &, const _Where &__where) {
    static_assert(!_IsLocal || _Type == Noc::AddressType::LOCAL_L1,
                  "this is the near end of a transfer: a read's target, or a write's source");
    return __where.__address(__end, false);
  }
};

} // namespace experimental
__CROSSLANE_END
#endif
