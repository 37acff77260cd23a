// Finds the pages of a buffer from the words that the host's TensorAccessorArgs appended:
//
//   flags, and if it is sharded: rank, banks, shape, shard's shape, the banks' places two to a word
//
// A flag may move any of the last five to the common runtime arguments.
#pragma once

template <uint32_t _Fixed, uint32_t _Common = 0> struct TensorAccessorArgs {
  static constexpr uint32_t __flags = get_compile_time_arg_val(_Fixed);
  static constexpr bool is_sharded = (__flags & 1) != 0;
  static constexpr bool is_dram = (__flags & 2) != 0;

  enum _Part { _Rank, _Banks, _Shape, _ShardShape, _Places, _End };

  constexpr TensorAccessorArgs(uint32_t __common = _Common) : __firstCommon(__common) {}

  static constexpr uint32_t next_compile_time_args_offset() {
    return TensorAccessorArgs().template __start<_End, false>();
  }
  static constexpr uint32_t num_compile_time_args() {
    return next_compile_time_args_offset() - _Fixed;
  }
  constexpr uint32_t next_common_runtime_args_offset() const { return __start<_End, true>(); }

  template <int _P> constexpr uint32_t __word(uint32_t __index = 0) const {
    if constexpr (__is_common(_P))
      return get_common_arg_val<uint32_t>(__start<_P, true>() + __index);
    else
      return kernel_compile_time_args[__start<_P, false>() + __index];
  }

private:
  static constexpr bool __is_common(int __part) { return (__flags >> (2 + __part) & 1) != 0; }

  /// Where the part would start among the arguments of that kind.
  template <int _P, bool _InCommon> constexpr uint32_t __start() const {
    if constexpr (_P == _Rank || !is_sharded)
      return _InCommon ? __firstCommon : _Fixed + 1;
    else if constexpr (__is_common(_P - 1) != _InCommon)
      return __start<_P - 1, _InCommon>();
    else if constexpr (_P - 1 < _Shape)
      return __start<_P - 1, _InCommon>() + 1;
    else if constexpr (_P - 1 < _Places)
      return __start<_P - 1, _InCommon>() + __word<_Rank>();
    else
      return __start<_P - 1, _InCommon>() + (__word<_Banks>() + 1) / 2;
  }

  uint32_t __firstCommon;
};

namespace tensor_accessor {

struct Page {
  uint64_t noc_addr() const { return __address; }
  uint32_t page_id() const { return __id; }

  uint64_t __address;
  uint32_t __id;
};

/// A run of a tensor's pages, for a range-based loop.
template <class _Tensor> struct Pages {
  Pages begin() const { return *this; }
  Pages end() const { return {__tensor, __end, __end}; }

  Page operator*() const { return {__tensor.get_noc_addr(__first), __first}; }
  Pages &operator++() { return ++__first, *this; }
  bool operator!=(const Pages &__other) const { return __first != __other.__first; }

  const _Tensor &__tensor;
  uint32_t __first, __end;
};

} // namespace tensor_accessor

template <class _Args> struct TensorAccessor {
  constexpr TensorAccessor(_Args __args, uint32_t __base, uint32_t __pageBytes)
      : bank_base_address(__base), page_size(__pageBytes), __args(__args) {}

  uint64_t get_noc_addr(uint32_t __page, uint32_t __offset = 0, uint8_t = noc_index) const {
    if constexpr (!_Args::is_sharded) {
      return __interleaved<_Args::is_dram>(__page, page_size, bank_base_address + __offset);
    } else {
      uint32_t __shard = 0, __shards = 1, __within = 0, __stride = 1;
      for (uint32_t __axis = __args.template __word<_Args::_Rank>(); __axis-- != 0;) {
        const uint32_t __whole = __args.template __word<_Args::_Shape>(__axis);
        const uint32_t __part = __args.template __word<_Args::_ShardShape>(__axis);
        __shard += __page % __whole / __part * __shards;
        __within += __page % __whole % __part * __stride;
        __shards *= (__whole + __part - 1) / __part;
        __stride *= __part;
        __page /= __whole;
      }
      return get_shard_noc_addr(__shard,
                                __within * __page_stride(_Args::is_dram, page_size) + __offset);
    }
  }

  /// Shards go round the banks.
  uint64_t get_shard_noc_addr(uint32_t __shard, uint32_t __offset = 0, uint8_t = noc_index) const {
    static_assert(_Args::is_sharded, "an interleaved buffer has no shards");
    const uint32_t __banks = __args.template __word<_Args::_Banks>(), __bank = __shard % __banks;
    const uint16_t __place =
        __args.template __word<_Args::_Places>(__bank / 2) >> (__bank % 2 * 16);
    const uint32_t __address = bank_base_address + __shard / __banks * __shard_bytes() + __offset;
    return _Args::is_dram ? get_noc_addr_from_bank_id<true>(__place >> 8, __address)
                          : ::get_noc_addr(__place >> 8, __place & 0xff, __address);
  }

  bool is_local_addr(uint64_t __address, uint8_t = noc_index) const {
    return __address >> 36 == ::get_noc_addr(0) >> 36;
  }
  bool is_local_page(uint32_t __page, uint8_t = noc_index) const {
    return is_local_addr(get_noc_addr(__page));
  }

  /// A sharded tensor knows its end, for which 0 stands.
  tensor_accessor::Pages<TensorAccessor> pages(uint32_t __first = 0, uint32_t __end = 0,
                                               uint8_t = noc_index) const {
    if constexpr (_Args::is_sharded)
      __end = __end != 0 ? __end : __volume<_Args::_Shape>();
    return {*this, __first, std::max(__first, __end)};
  }

  uint32_t __page_bytes() const { return page_size; }
  uint32_t __shard_bytes() const {
    return __page_stride(_Args::is_dram, page_size) * __volume<_Args::_ShardShape>();
  }

  uint32_t bank_base_address;
  uint32_t page_size;

private:
  template <int _Part> uint32_t __volume() const {
    uint32_t __pages = 1;
    for (uint32_t __axis = 0; __axis < __args.template __word<_Args::_Rank>(); ++__axis)
      __pages *= __args.template __word<_Part>(__axis);
    return __pages;
  }

  _Args __args;
};

#define __CROSSLANE_VIEW(name, lookUp)                                                             \
  template <class _Tensor> struct name {                                                           \
    explicit name(const _Tensor &__tensor) : __tensor(__tensor) {}                                 \
    uint64_t get_noc_addr(uint32_t __index, uint32_t __offset = 0, uint8_t = noc_index) const {    \
      return __tensor.lookUp(__index, __offset);                                                   \
    }                                                                                              \
    const _Tensor &__tensor;                                                                       \
  };
__CROSSLANE_VIEW(PageView, get_noc_addr)
__CROSSLANE_VIEW(ShardView, get_shard_noc_addr)
#undef __CROSSLANE_VIEW
