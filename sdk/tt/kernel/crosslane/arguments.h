// What the host tells a kernel, and where the kernel runs.
#pragma once

inline uint32_t get_arg_addr(int __index) {
  return __calls::crosslane_tt_argument_address(false, __index);
}
inline uint32_t get_common_arg_addr(int __index) {
  return __calls::crosslane_tt_argument_address(true, __index);
}

template <class _T> _T __argument_at(uint32_t __address) {
  static_assert(sizeof(_T) == 4 || std::is_integral_v<_T> || std::is_pointer_v<_T>,
                "a runtime argument has 4 bytes");
  if constexpr (sizeof(_T) == 4)
    return *reinterpret_cast<_T *>(__address);
  else
    return (_T) * reinterpret_cast<uint32_t *>(__address);
}
template <class _T> _T get_arg_val(int __index) { return __argument_at<_T>(get_arg_addr(__index)); }
template <class _T> _T get_common_arg_val(int __index) {
  return __argument_at<_T>(get_common_arg_addr(__index));
}

constexpr std::array<uint32_t, __CROSSLANE_ARGUMENT_COUNT> kernel_compile_time_args = {
    KERNEL_COMPILE_TIME_ARGS};

// A constant expression cannot call these, so their names are the compiler's messages. A
// static_assert would also fire under a false `if constexpr`, where the vendor's GCC lets it be.
[[noreturn]] inline void __the_host_gave_no_argument_with_this_index() {
  __calls::crosslane_tt_assert_fail("the host gave a compile-time argument with this index");
}
[[noreturn]] inline void __the_host_gave_no_argument_with_this_name() {
  __calls::crosslane_tt_assert_fail("the host gave a compile-time argument with this name");
}

template <uint32_t _Index> constexpr uint32_t get_ct_arg() {
  if (_Index >= kernel_compile_time_args.size())
    __the_host_gave_no_argument_with_this_index();
  return kernel_compile_time_args[_Index];
}
#define get_compile_time_arg_val(index) get_ct_arg<(index)>()

constexpr uint32_t get_named_compile_time_arg_val(const char *__name) {
  struct _Named {
    const char *__name;
    uint32_t __value;
  };
  constexpr _Named __all[] = {__CROSSLANE_NAMED_ARGUMENTS{}};
  for (const _Named &__each : __all)
    if (__each.__name && __builtin_strcmp(__each.__name, __name) == 0)
      return __each.__value;
  __the_host_gave_no_argument_with_this_name();
}

inline uint8_t get_absolute_logical_x() {
  return crosslane_tt_coordinate(__calls::Coordinates::LogicalX);
}
inline uint8_t get_absolute_logical_y() {
  return crosslane_tt_coordinate(__calls::Coordinates::LogicalY);
}

/// Loops that wait for a word call it.
inline void invalidate_l1_cache() { __calls::crosslane_tt_poll(nullptr, 0); }

/// The model has no clock, so a delay only lets others run.
inline void riscv_wait(uint32_t) { invalidate_l1_cache(); }

constexpr uint32_t align(uint32_t __value, uint32_t __alignment) {
  return (__value + __alignment - 1) / __alignment * __alignment;
}
