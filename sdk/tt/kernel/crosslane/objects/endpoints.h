// The far ends of transfers: cores, banks and tensors.
#pragma once

#include "noc.h"

__CROSSLANE_BEGIN
namespace experimental {

struct UnicastEndpoint {
  uint64_t get_noc_unicast_addr(uint32_t __x, uint32_t __y, uint32_t __address, uint8_t) const {
    return get_noc_addr(__x, __y, __address);
  }
};
struct __on_core {
  uint64_t __address(UnicastEndpoint, bool) const { return get_noc_addr(noc_x, noc_y, addr); }
  uint32_t noc_x, noc_y, addr;
};
template <> struct noc_traits_t<UnicastEndpoint> : __end_traits<__on_core> {};

struct MulticastEndpoint {
  template <class... _Words> uint64_t get_noc_multicast_addr(_Words... __words) const {
    return ::get_noc_multicast_addr(__words...);
  }
};
template <> struct noc_traits_t<MulticastEndpoint> {
  struct dst_args_mcast_type {
    uint32_t noc_x_start, noc_y_start, noc_x_end, noc_y_end, addr;
  };
  template <Noc::AddressType>
  static uint64_t dst_addr_mcast(MulticastEndpoint, const Noc &, const dst_args_mcast_type &__to) {
    return get_noc_multicast_addr(__to.noc_x_start, __to.noc_y_start, __to.noc_x_end,
                                  __to.noc_y_end, __to.addr);
  }
};

enum AllocatorBankType { L1, DRAM };
template <AllocatorBankType _Type> struct AllocatorBank {
  uint64_t get_noc_addr_from_bank_id(uint32_t __bank, uint32_t __address, uint8_t) const {
    return ::get_noc_addr_from_bank_id<_Type == DRAM>(__bank, __address);
  }
};
struct __in_bank {
  template <class _Banks> uint64_t __address(_Banks __banks, bool) const {
    return __banks.get_noc_addr_from_bank_id(bank_id, addr, noc_index);
  }
  uint32_t bank_id, addr;
};
template <AllocatorBankType _Type>
struct noc_traits_t<AllocatorBank<_Type>> : __end_traits<__in_bank> {};

struct __in_page {
  template <class _Pages> uint64_t __address(const _Pages &__pages, bool) const {
    return __pages.get_noc_addr(page_id, offset_bytes);
  }
  uint32_t page_id, offset_bytes;
};
struct __in_shard {
  template <class _Shards> uint64_t __address(const _Shards &__shards, bool) const {
    return __shards.get_noc_addr(shard_id, offset_bytes);
  }
  uint32_t shard_id, offset_bytes;
};
struct __past_page {
  uint64_t __address(tensor_accessor::Page __page, bool) const {
    return __page.noc_addr() + offset_bytes;
  }
  uint32_t offset_bytes;
};
template <class _Args> struct noc_traits_t<TensorAccessor<_Args>> : __end_traits<__in_page> {};
template <class _Tensor> struct noc_traits_t<PageView<_Tensor>> : __end_traits<__in_page> {};
template <class _Tensor> struct noc_traits_t<ShardView<_Tensor>> : __end_traits<__in_shard> {};
template <> struct noc_traits_t<tensor_accessor::Page> : __end_traits<__past_page> {};

} // namespace experimental
__CROSSLANE_END
