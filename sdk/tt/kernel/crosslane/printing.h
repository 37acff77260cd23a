// DPRINT, as a stream and with a format. Its operands are not evaluated unless it is shown.
#pragma once

#define DPRINT                                                                                     \
  for (bool __shows = __calls::crosslane_tt_prints(); __shows; __shows = false)                    \
  DebugPrinter()
#define DEVICE_PRINT(...) DPRINT(__VA_ARGS__)

// The compiler defines __CROSSLANE_PRINT_FORM at each use: as DEVICE_PRINT if a format follows.
#define __CROSSLANE_PRINT(...) __CROSSLANE_PRINT_FORM(__VA_ARGS__)
#define __CROSSLANE_AS_WRITTEN(...) __VA_ARGS__

#define DPRINT_UNPACK(...) UNPACK(__CROSSLANE_PRINT(__VA_ARGS__))
#define DPRINT_MATH(...) MATH(__CROSSLANE_PRINT(__VA_ARGS__))
#define DPRINT_PACK(...) PACK(__CROSSLANE_PRINT(__VA_ARGS__))
#ifdef COMPILE_FOR_TRISC
#define __CROSSLANE_ON_NOC(noc, ...)
#else
#define __CROSSLANE_ON_NOC(noc, ...)                                                               \
  if (NOC_INDEX == noc) {                                                                          \
    __CROSSLANE_PRINT(__VA_ARGS__);                                                                \
  }
#endif
#define DPRINT_DATA0(...) __CROSSLANE_ON_NOC(0, __VA_ARGS__)
#define DPRINT_DATA1(...) __CROSSLANE_ON_NOC(1, __VA_ARGS__)
#define DEVICE_PRINT_UNPACK DPRINT_UNPACK
#define DEVICE_PRINT_MATH DPRINT_MATH
#define DEVICE_PRINT_PACK DPRINT_PACK
#define DEVICE_PRINT_DATA0 DPRINT_DATA0
#define DEVICE_PRINT_DATA1 DPRINT_DATA1

template <class _T> __calls::PrintedValue __printed(_T __value) {
  using enum __calls::Printed;
  if constexpr (std::is_class_v<_T>)
    return __value;
  else if constexpr (std::is_convertible_v<_T, const char *>)
    return {Text, __builtin_bit_cast(uint64_t, __value)};
  else if constexpr (std::is_floating_point_v<_T>)
    return {Real, __builtin_bit_cast(uint64_t, double(__value))};
  else
    return {std::is_same_v<_T, char> ? Character
            : std::is_signed_v<_T>   ? Signed
                                     : Unsigned,
            uint64_t(__value)};
}

inline __calls::PrintedValue ENDL() { return __printed('\n'); }
inline __calls::PrintedValue U32(uint32_t __value) { return __printed(__value); }
inline __calls::PrintedValue F32(float __value) { return __printed(__value); }
inline __calls::PrintedValue BF16(uint16_t __bits) {
  return F32(__builtin_bit_cast(float, uint32_t{__bits} << 16));
}
inline __calls::PrintedValue SETW(uint32_t __width) { return {__calls::Printed::Width, __width}; }
inline __calls::PrintedValue SETPRECISION(uint32_t __digits) {
  return {__calls::Printed::Precision, __digits};
}
inline __calls::PrintedValue SETP(uint32_t __digits) { return SETPRECISION(__digits); }
inline __calls::PrintedValue FIXED() { return {__calls::Printed::Fixed}; }
inline __calls::PrintedValue DEFAULTFLOAT() { return {__calls::Printed::DefaultFloat}; }
inline __calls::PrintedValue HEX() { return {__calls::Printed::Hexadecimal}; }
inline __calls::PrintedValue OCT() { return {__calls::Printed::Octal}; }
inline __calls::PrintedValue DEC() { return {__calls::Printed::Decimal}; }

struct SliceRange {
  static SliceRange hw0_32_16() { return {0, 32, 16, 0, 32, 16}; }
  static SliceRange hw0_32_8() { return {0, 32, 8, 0, 32, 8}; }
  static SliceRange hw0_32_4() { return {0, 32, 4, 0, 32, 4}; }
  static SliceRange h0_w0_32() { return {0, 1, 1, 0, 32, 1}; }
  static SliceRange h0_32_w0() { return {0, 32, 1, 0, 1, 1}; }
  static SliceRange h0_32_w1() { return {0, 32, 1, 1, 2, 1}; }
  static SliceRange hw041() { return {0, 4, 1, 0, 4, 1}; }

  uint8_t h0, h1, hs, w0, w1, ws;
};

enum dprint_tslice_cb_t : uint8_t { TSLICE_INPUT_CB, TSLICE_OUTPUT_CB };
enum dprint_tslice_ptr_t : uint8_t { TSLICE_RD_PTR, TSLICE_WR_PTR };

struct __tile_slice {
  uint32_t __index, __tile;
  SliceRange __range;
  bool __isAtBack, __endsRows, __untilizes;
};

#if defined(COMPILE_FOR_NCRISC) || defined(TRISC_PACK)
constexpr dprint_tslice_ptr_t __own_end = TSLICE_WR_PTR;
#else
constexpr dprint_tslice_ptr_t __own_end = TSLICE_RD_PTR;
#endif

/// The argument is the size of the hardware's buffer, which the model does not need.
template <int = 0> struct TileSlice : __tile_slice {
  TileSlice(uint32_t __index, uint32_t __tile, SliceRange __range, dprint_tslice_cb_t,
            dprint_tslice_ptr_t __end = __own_end, bool __endsRows = true, bool __untilizes = true)
      : __tile_slice{__index, __tile, __range, __end == TSLICE_WR_PTR, __endsRows, __untilizes} {}
  TileSlice(uint32_t __index, uint32_t __tile, SliceRange __range, bool __endsRows = true,
            bool __untilizes = true)
      : TileSlice(__index, __tile, __range, TSLICE_INPUT_CB, __own_end, __endsRows, __untilizes) {}
};
using TSLICE = TileSlice<>;

struct DebugPrinter {
  template <class _T> DebugPrinter operator<<(_T __value) const {
    if constexpr (std::is_base_of_v<__tile_slice, _T>)
      crosslane_tt_print_tile(__value.__index, __value.__tile,
                              __builtin_bit_cast(__calls::TileRange, __value.__range),
                              __value.__isAtBack, __value.__endsRows, __value.__untilizes);
    else
      crosslane_tt_print(__printed(__value));
    return {};
  }

  template <class... _T> void operator()(const char *__format, _T... __values) const {
    const __calls::PrintedValue __all[] = {__printed(__values)..., {}};
    crosslane_tt_print_format(__format, __all, sizeof...(_T));
  }
};
