// How a buffer's pages are cut into shards, and which cores keep them.
#pragma once

#include <crosslane/tt/host/cores.h>
#include <crosslane/tt/host/shape.h>

namespace tt::tt_metal {

constexpr bool is_sharded(TensorMemoryLayout layout) {
  return layout != TensorMemoryLayout::INTERLEAVED;
}

struct ShardSpec {
  ShardSpec(const CoreRangeSet &grid, const std::array<uint32_t, 2> &shape,
            ShardOrientation orientation = ShardOrientation::ROW_MAJOR, bool /*halo*/ = false)
      : grid(grid), shape(shape), orientation(orientation) {}

  uint32_t num_cores() const { return grid.num_cores(); }
  uint32_t numel() const { return shape[0] * shape[1]; }
  bool operator==(const ShardSpec &) const = default;

  CoreRangeSet grid;
  /// In values.
  std::array<uint32_t, 2> shape;
  ShardOrientation orientation;
};

struct ShardSpecBuffer {
  using Pair = std::array<uint32_t, 2>;

  ShardSpecBuffer(const ShardSpec &spec, const Pair &page_shape, const Pair &tensor_in_pages)
      : tensor_shard_spec(spec), page_shape(page_shape), tensor2d_shape_in_pages(tensor_in_pages) {}
  ShardSpecBuffer(const CoreRangeSet &grid, const Pair &shape, ShardOrientation orientation,
                  const Pair &page_shape, const Pair &tensor_in_pages)
      : ShardSpecBuffer({grid, shape, orientation}, page_shape, tensor_in_pages) {}
  ShardSpecBuffer(const CoreRangeSet &grid, const Pair &shape, ShardOrientation orientation,
                  bool /*halo*/, const Pair &page_shape, const Pair &tensor_in_pages)
      : ShardSpecBuffer(grid, shape, orientation, page_shape, tensor_in_pages) {}

  CoreRangeSet grid() const { return tensor_shard_spec.grid; }
  Pair shape() const { return tensor_shard_spec.shape; }
  ShardOrientation orientation() const { return tensor_shard_spec.orientation; }
  Pair shape_in_pages() const;
  DeviceAddr num_pages() const { return DeviceAddr{shape_in_pages()[0]} * shape_in_pages()[1]; }

  ShardSpec tensor_shard_spec;
  Pair page_shape;
  Pair tensor2d_shape_in_pages;
};

enum class ShardDistributionStrategy : uint8_t { ROUND_ROBIN_1D, GRID_2D };

/// Shards of any rank, dealt to the cores in turn. Dimensions that act as one are merged.
class BufferDistributionSpec {
public:
  BufferDistributionSpec(const Shape &tensor_in_pages, const Shape &shard_in_pages,
                         std::vector<CoreCoord> cores);
  BufferDistributionSpec(
      const Shape &tensor_in_pages, const Shape &shard_in_pages, const CoreRangeSet &cores,
      ShardOrientation orientation,
      ShardDistributionStrategy strategy = ShardDistributionStrategy::ROUND_ROBIN_1D);
  static BufferDistributionSpec
  from_shard_spec(Shape tensor, Shape shard, Shape2D page, const CoreRangeSet &cores,
                  ShardOrientation orientation,
                  ShardDistributionStrategy strategy = ShardDistributionStrategy::ROUND_ROBIN_1D);

  const Shape &tensor_shape_in_pages() const { return tensor_; }
  const Shape &shard_shape_in_pages() const { return shard_; }
  const std::vector<CoreCoord> &cores() const { return cores_; }
  std::size_t num_cores() const { return cores_.size(); }
  std::size_t num_shards() const;
  std::size_t max_num_shards_per_core() const { return div_up(num_shards(), num_cores()); }
  std::size_t max_num_dev_pages_per_core() const {
    return max_num_shards_per_core() * shard_.volume();
  }

private:
  Shape tensor_;
  Shape shard_;
  std::vector<CoreCoord> cores_;
};

class BufferShardingArgs {
public:
  BufferShardingArgs() = default;
  BufferShardingArgs(std::nullopt_t) {}
  BufferShardingArgs(BufferDistributionSpec spec)
      : distribution_(std::move(spec)), layout_(TensorMemoryLayout::BLOCK_SHARDED) {}
  BufferShardingArgs(std::optional<ShardSpecBuffer> spec, TensorMemoryLayout layout)
      : spec_(std::move(spec)), layout_(layout) {}
  BufferShardingArgs(std::optional<BufferDistributionSpec> distribution,
                     std::optional<ShardSpecBuffer> spec, TensorMemoryLayout layout)
      : distribution_(std::move(distribution)), spec_(std::move(spec)), layout_(layout) {}

  const std::optional<BufferDistributionSpec> &buffer_distribution_spec() const {
    return distribution_;
  }
  const std::optional<ShardSpecBuffer> &shard_spec() const { return spec_; }
  TensorMemoryLayout buffer_layout() const { return layout_; }

private:
  std::optional<BufferDistributionSpec> distribution_;
  std::optional<ShardSpecBuffer> spec_;
  TensorMemoryLayout layout_ = TensorMemoryLayout::INTERLEAVED;
};

} // namespace tt::tt_metal
