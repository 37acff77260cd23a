#include "rig.h"

// Shards of 1x2 pages of a 2x3 tensor, on the DRAM banks 3 and 5, by the host's encoding.
struct Sharded {
  enum { _Rank, _Banks, _Shape, _ShardShape, _Places };
  static constexpr bool is_sharded = true, is_dram = true;
  template <int part> constexpr uint32_t __word(uint32_t index = 0) const {
    constexpr uint32_t all[][2] = {{2}, {2}, {2, 3}, {1, 2}, {0x05000300}};
    return all[part][index];
  }
};

// READER
void kernel_main() {
  const uint32_t base = get_arg_val<uint32_t>(0), slot = get_write_ptr(0);
  const auto first = [&] {
    noc_async_read_barrier();
    return *(uint32_t *)slot;
  };
  noc_async_read_tile(17,
                      InterleavedAddrGenFast<true>{.bank_base_address = base,
                                                   .page_size = pageBytes,
                                                   .data_format = get_dataformat(0)},
                      slot);
  ASSERT(first() == 17);
  noc_async_read(get_noc_addr(18, InterleavedPow2AddrGen<true>{base, 11}), slot, 64);
  ASSERT(first() == 18);
  noc_async_read_one_packet_set_state(get_noc_addr_from_bank_id<true>(4, 0), 32);
  noc_async_read_one_packet_with_state_with_trid(base, pageBytes, slot, 3);
  noc_async_read_barrier_with_trid(3);
  ASSERT(*(uint32_t *)slot == 4 + NUM_DRAM_BANKS);

  const TensorAccessor shards(Sharded(), base, pageBytes);
  const uint32_t banks[] = {3, 3, 5, 3, 3, 5}, rows[] = {0, 1, 0, 2, 3, 2};
  for (uint32_t page = 0; page < 6; ++page) {
    noc_async_read_page(page, shards, slot);
    ASSERT(first() == banks[page] + rows[page] * NUM_DRAM_BANKS);
  }
}
