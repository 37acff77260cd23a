// A test's kernels run on the cores (0,0) to (2,0). Each has the circular buffers 0, 1 and 16, of
// four bfloat16 tiles, and the semaphores 0 and 1. In DRAM, each word of a page is its number.
#pragma once

// The runner builds the kinds that a file names. The reader has NoC 0, and the writer NoC 1.
#define READER COMPILE_FOR_NCRISC
#define WRITER COMPILE_FOR_BRISC
#define COMPUTE (TRISC_UNPACK || TRISC_MATH || TRISC_PACK)

constexpr uint32_t pageBytes = 2048;

inline uint32_t core() { return get_absolute_logical_x(); }
inline volatile uint32_t *words(uint32_t address) { return (volatile uint32_t *)address; }

#if !COMPUTE
inline auto dram() {
  return TensorAccessor(TensorAccessorArgs<0>(), get_arg_val<uint32_t>(0), pageBytes);
}
inline volatile uint32_t *semaphore(uint32_t id) { return words(get_semaphore(id)); }

inline uint32_t xOf(uint32_t core) { return get_arg_val<uint32_t>(1) + core; }
inline uint32_t row() { return get_arg_val<uint32_t>(2); }
inline uint64_t on(uint32_t core, uint32_t address) {
  return get_noc_addr(xOf(core), row(), address);
}

inline void produce(uint32_t buffer, uint32_t pages) {
  for (uint32_t page = 0; page < pages; ++page) {
    cb_reserve_back(buffer, 1);
    noc_async_read_page(page, dram(), get_write_ptr(buffer));
    noc_async_read_barrier();
    cb_push_back(buffer, 1);
  }
}
#endif
