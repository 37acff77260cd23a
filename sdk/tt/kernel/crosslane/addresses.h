// NoC addresses. From bit 0 up: 36 bits of offset, then 6 each for x and y, and for a multicast's
// first corner. Both NoCs use the coordinates of NoC 0.
#pragma once

constexpr uint8_t noc_index = NOC_INDEX;
constexpr uint32_t NUM_NOCS = 2;
constexpr uint32_t NOC_UNICAST_WRITE_VC = 1;
constexpr uint32_t NOC_MULTICAST_WRITE_VC = 4;

/// Zeros, for kernels to copy from.
constexpr uint32_t MEM_ZEROS_BASE = 0x400;
constexpr uint32_t MEM_ZEROS_SIZE = 512;

struct __own_coordinate {
  uint8_t operator[](uint32_t) const { return crosslane_tt_coordinate(__which); }

  __calls::Coordinates __which;
};
constexpr __own_coordinate my_x{__calls::Coordinates::NocX}, my_y{__calls::Coordinates::NocY};

constexpr uint64_t get_noc_addr(uint32_t __x, uint32_t __y, uint32_t __address,
                                uint8_t = noc_index) {
  return uint64_t{__y} << 42 | uint64_t{__x} << 36 | __address;
}

#define NOC_X(x) (x)
#define NOC_Y(y) (y)
#define NOC_XY_ADDR(x, y, address) get_noc_addr(x, y, address)
#define NOC_UNICAST_ADDR_X(address) ((address) >> 36 & 63)
#define NOC_UNICAST_ADDR_Y(address) ((address) >> 42 & 63)

inline uint64_t get_noc_addr(uint32_t __address, uint8_t __noc = noc_index) {
  return get_noc_addr(my_x[__noc], my_y[__noc], __address);
}

constexpr uint64_t get_noc_multicast_addr(uint32_t __startX, uint32_t __startY, uint32_t __endX,
                                          uint32_t __endY, uint32_t __address,
                                          uint8_t = noc_index) {
  return uint64_t{__startY} << 54 | uint64_t{__startX} << 48 |
         get_noc_addr(__endX, __endY, __address);
}

template <bool _IsDram>
uint64_t get_noc_addr_from_bank_id(uint32_t __bank, uint32_t __address, uint8_t = noc_index) {
  return __calls::crosslane_tt_bank_address(_IsDram, __bank) + __address;
}

constexpr uint32_t __page_stride(bool __isDram, uint32_t __pageBytes) {
  return align(__pageBytes, __isDram ? DRAM_ALIGNMENT : L1_ALIGNMENT);
}

template <bool _IsDram>
uint64_t __interleaved(uint32_t __page, uint32_t __pageBytes, uint32_t __base) {
  constexpr uint32_t __banks = _IsDram ? NUM_DRAM_BANKS : NUM_L1_BANKS;
  return get_noc_addr_from_bank_id<_IsDram>(
      __page % __banks, __base + __page / __banks * __page_stride(_IsDram, __pageBytes));
}

inline uint64_t get_dram_noc_addr(uint32_t __page, uint32_t __pageBytes, uint32_t __base,
                                  uint32_t __offset = 0, uint8_t = noc_index) {
  return __interleaved<true>(__page, __pageBytes, __base + __offset);
}
inline uint64_t get_l1_noc_addr(uint32_t __page, uint32_t __pageBytes, uint32_t __base,
                                uint32_t __offset = 0, uint8_t = noc_index) {
  return __interleaved<false>(__page, __pageBytes, __base + __offset);
}

// Kernels fill these in with designated initialisers, so they can have no base class.
#define __CROSSLANE_INTERLEAVED(bytes, stride)                                                     \
  uint32_t __page_bytes() const { return bytes; }                                                  \
  uint64_t get_noc_addr(uint32_t __page, uint32_t __offset = 0, uint8_t = noc_index) const {       \
    return __interleaved<_IsDram>(__page, stride, bank_base_address + __offset);                   \
  }

template <bool _IsDram> struct InterleavedAddrGen {
  __CROSSLANE_INTERLEAVED(page_size, page_size)
  uint32_t bank_base_address;
  uint32_t page_size;
};

template <bool _IsDram, uint32_t _TileValues = 1024> struct InterleavedAddrGenFast {
  __CROSSLANE_INTERLEAVED(page_size, tt::tile_size(data_format) * _TileValues / 1024)
  uint32_t bank_base_address;
  uint32_t page_size;
  DataFormat data_format;
};

template <bool _IsDram> struct InterleavedPow2AddrGen {
  __CROSSLANE_INTERLEAVED(1U << log_base_2_of_page_size, __page_bytes())
  uint32_t bank_base_address;
  uint32_t log_base_2_of_page_size;
};

#undef __CROSSLANE_INTERLEAVED

template <bool _IsDram> using InterleavedPow2AddrGenFast = InterleavedPow2AddrGen<_IsDram>;

template <class _Pages, std::enable_if_t<std::is_class_v<_Pages>, int> = 0>
uint64_t get_noc_addr(uint32_t __page, const _Pages &__pages, uint32_t __offset = 0,
                      uint8_t __noc = noc_index) {
  return __pages.get_noc_addr(__page, __offset, __noc);
}
