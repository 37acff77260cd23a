// Groups of every kind agree on ranks, and their collectives are right.
#include "../api/api.h"

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

constexpr int threads = 128;

struct Seen {
  unsigned tileRank, tileIndex, tileSum, wideSum, scanned, shuffled, ballot, largest;
  unsigned oddSize, oddRank, oddSum, labelSize, dynamicRank, copied;
  double wideValue;
};

__global__ void look(Seen *all, const unsigned *counting) {
  __shared__ unsigned staged[threads];
  const cg::thread_block block = cg::this_thread_block();
  const unsigned me = block.thread_rank();
  Seen &seen = all[me];
  const auto tile = cg::tiled_partition<8>(block);
  const auto warp = cg::tiled_partition<32>(block);
  const auto wide = cg::tiled_partition<64>(block);
  seen.tileRank = tile.thread_rank();
  seen.tileIndex = tile.meta_group_rank();
  seen.tileSum = cg::reduce(tile, me, cg::plus<unsigned>());
  seen.wideSum = cg::reduce(wide, me, cg::plus<unsigned>());
  seen.largest = cg::reduce(warp, me, cg::greater<unsigned>());
  seen.scanned = cg::exclusive_scan(warp, 3U);
  seen.shuffled = tile.shfl_down(me, 1);
  seen.wideValue = wide.shfl(me + 0.5, 40);
  seen.ballot = tile.ballot(me % 2);
  seen.labelSize = cg::labeled_partition(warp, me % 3).size();
  const cg::thread_group four = cg::tiled_partition(block, 4);
  four.sync();
  seen.dynamicRank = four.thread_rank();
  cg::memcpy_async(block, staged, counting, sizeof staged);
  cg::wait(block);
  seen.copied = staged[threads - 1 - me];
  if (me % 2 == 1) {
    const cg::coalesced_group odd = cg::coalesced_threads();
    seen.oddSize = odd.size();
    seen.oddRank = odd.thread_rank();
    seen.oddSum = cg::reduce(odd, 2U, cg::plus<unsigned>());
  }
}

int main() {
  std::vector<unsigned> counting(threads);
  for (unsigned at = 0; at < threads; ++at)
    counting[at] = at;
  Seen *memory = allocate<Seen>(threads);
  look<<<1, dim3(16, 8)>>>(memory, upload(counting));
  const auto all = download(memory, threads);
  for (unsigned me = 0; me < threads; ++me) {
    const Seen &seen = all[me];
    EXPECT_EQ(seen.tileRank, me % 8);
    EXPECT_EQ(seen.tileIndex, me / 8);
    EXPECT_EQ(seen.tileSum, me / 8 * 64 + 28);
    EXPECT_EQ(seen.wideSum, me / 64 * 4096 + 2016);
    EXPECT_EQ(seen.largest, me | 31);
    EXPECT_EQ(seen.scanned, me % 32 * 3);
    EXPECT_EQ(seen.shuffled, me % 8 == 7 ? me : me + 1);
    EXPECT_EQ(seen.wideValue, me / 64 * 64 + 40.5);
    EXPECT_EQ(seen.ballot, 0xaaU);
    EXPECT_EQ(seen.labelSize, me % 32 % 3 == 2 ? 10U : 11U);
    EXPECT_EQ(seen.dynamicRank, me % 4);
    EXPECT_EQ(seen.copied, threads - 1 - me);
    EXPECT_EQ(seen.oddSize, me % 2 * 16);
    EXPECT_EQ(seen.oddRank, me % 2 * (me % 32 / 2));
    EXPECT_EQ(seen.oddSum, me % 2 * 32);
  }
  return verdict();
}
