#include "api/tt/Mistakes.h"

#include <crosslane/tt/host/sharding.h>
#include <fmt/format.h>
#include <numeric>

using crosslane::metalium::reject;

namespace tt::tt_metal {
namespace {

/// The rectangle's corner, cut down to a core for each shard.
CoreRange gridOfShards(const Shape &tensor, const Shape &shard, const CoreRangeSet &cores,
                       bool isRowMajor) {
  if (shard.rank() != 2 || shard.volume() == 0 || tensor.volume() == 0 || cores.size() != 1)
    reject("GRID_2D needs a shard of rank 2, and one rectangle of cores");
  CoreCoord size(div_up(tensor[-1], shard[1]), div_up(tensor.volume() / tensor[-1], shard[0]));
  if (!isRowMajor)
    std::swap(size.x, size.y);
  const CoreCoord start = cores.ranges().front().start_coord;
  const CoreRange used(start, {start.x + size.x - 1, start.y + size.y - 1});
  if (!cores.contains(used))
    reject("{} by {} shards do not fit on the cores {}", size.x, size.y, cores);
  return used;
}

std::vector<CoreCoord> coresInOrder(const Shape &tensor, const Shape &shard,
                                    const CoreRangeSet &cores, ShardOrientation orientation,
                                    ShardDistributionStrategy strategy) {
  const bool isRowMajor = orientation == ShardOrientation::ROW_MAJOR;
  const bool isGrid = strategy == ShardDistributionStrategy::GRID_2D;
  return corerange_to_cores(isGrid ? gridOfShards(tensor, shard, cores, isRowMajor) : cores,
                            std::nullopt, isRowMajor);
}

Shape inPages(Shape shape, Shape2D page) {
  if (page.height() == 0 || page.width() == 0)
    reject("a page's shape has a side of 0");
  if (shape.rank() >= 1)
    shape[-1] = div_up(shape[-1], page.width());
  if (shape.rank() >= 2)
    shape[-2] = div_up(shape[-2], page.height());
  return shape;
}

} // namespace

uint64_t Shape::volume() const {
  return std::accumulate(begin(), end(), uint64_t{1}, std::multiplies());
}

std::string Shape::str() const { return fmt::format("[{}]", fmt::join(values_, ", ")); }

ShardSpecBuffer::Pair ShardSpecBuffer::shape_in_pages() const {
  if (page_shape[0] == 0 || page_shape[1] == 0)
    reject("a page's shape has a side of 0");
  return {shape()[0] / page_shape[0], shape()[1] / page_shape[1]};
}

BufferDistributionSpec::BufferDistributionSpec(const Shape &tensor, const Shape &shard,
                                               std::vector<CoreCoord> cores)
    : cores_(std::move(cores)) {
  if (shard.rank() == 0 || shard.rank() > tensor.rank() || shard.volume() == 0 || cores_.empty())
    reject("{} pages cannot be cut into shards of {} pages for {} cores", tensor, shard,
           cores_.size());
  // Kernels are given the merged shapes, so these are merged just where tt-metal's are.
  std::vector<uint32_t> tensorSides = {tensor[-1]};
  std::vector<uint32_t> shardSides = {shard[-1]};
  for (int outer = 2; std::cmp_less_equal(outer, tensor.rank()); ++outer) {
    const bool isBeyondShard = std::cmp_greater(outer, shard.rank());
    const uint32_t shardSide = isBeyondShard ? 1 : shard[-outer];
    const bool merges = isBeyondShard || tensorSides[0] == shardSides[0] ||
                        (shardSide == 1 && tensorSides[0] % shardSides[0] == 0) ||
                        (shardSide == 1 && tensor[-outer] == 1);
    if (!merges) {
      tensorSides.insert(tensorSides.begin(), 1);
      shardSides.insert(shardSides.begin(), 1);
    }
    tensorSides[0] *= tensor[-outer];
    shardSides[0] *= shardSide;
  }
  tensor_ = Shape(tensorSides);
  shard_ = Shape(shardSides);
}

BufferDistributionSpec::BufferDistributionSpec(const Shape &tensor, const Shape &shard,
                                               const CoreRangeSet &cores,
                                               ShardOrientation orientation,
                                               ShardDistributionStrategy strategy)
    : BufferDistributionSpec(tensor, shard,
                             coresInOrder(tensor, shard, cores, orientation, strategy)) {}

BufferDistributionSpec BufferDistributionSpec::from_shard_spec(Shape tensor, Shape shard,
                                                               Shape2D page,
                                                               const CoreRangeSet &cores,
                                                               ShardOrientation orientation,
                                                               ShardDistributionStrategy strategy) {
  return {inPages(std::move(tensor), page), inPages(std::move(shard), page), cores, orientation,
          strategy};
}

size_t BufferDistributionSpec::num_shards() const {
  size_t count = 1;
  for (int dimension = 0; std::cmp_less(dimension, tensor_.rank()); ++dimension)
    count *= div_up(tensor_[dimension], shard_[dimension]);
  return count;
}

} // namespace tt::tt_metal
