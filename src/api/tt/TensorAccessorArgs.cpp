#include "api/tt/Buffer.h"
#include "api/tt/Mistakes.h"

#include <crosslane/tt/host/accessor.h>

using namespace crosslane::metalium;
using tensor_accessor::ArgConfig;

namespace tt::tt_metal {
namespace {

/// Two to a word, the first in the low half; each has x in its high byte.
std::vector<uint32_t> packedBanks(const Buffer &buffer) {
  const Board &board = *buffer.state().board;
  const auto &cores = buffer.buffer_distribution_spec()->cores();
  std::vector<uint32_t> words(div_up(cores.size(), 2U));
  for (size_t at = 0; at < cores.size(); ++at) {
    const CoreCoord place =
        buffer.is_dram() ? cores[at] : toCore(board.model.virtualOf(board.workerAt(cores[at])));
    words[at / 2] |= (place.x << 8 | place.y) << at % 2 * 16;
  }
  return words;
}

void requireConsistent(tensor_accessor::ArgsConfig config) {
  if (config.test(ArgConfig::RuntimeRank) &&
      !(config.test(ArgConfig::RuntimeTensorShape) && config.test(ArgConfig::RuntimeShardShape)))
    reject("ArgConfig::RuntimeRank needs RuntimeTensorShape and RuntimeShardShape");
  if (config.test(ArgConfig::RuntimeNumBanks) && !config.test(ArgConfig::RuntimeBankCoords))
    reject("ArgConfig::RuntimeNumBanks needs RuntimeBankCoords");
}

} // namespace

TensorAccessorArgs::TensorAccessorArgs(const Buffer &buffer, ArgsConfig config) {
  const ArgsConfig memory = buffer.is_dram() ? ArgConfig::IsDram : ArgConfig::None;
  const auto &shards = buffer.buffer_distribution_spec();
  if (!shards) {
    if (is_sharded(buffer.buffer_layout()))
      warn(
          "TensorAccessorArgs takes a sharded buffer with no BufferDistributionSpec as interleaved",
          "give the buffer's BufferShardingArgs a BufferDistributionSpec");
    compile_time_ = {memory.raw()};
    return;
  }
  requireConsistent(config);
  const auto rank = static_cast<uint32_t>(shards->tensor_shape_in_pages().rank());
  if (rank > MAX_NUM_DIMENSIONS)
    reject("a TensorAccessor has at most {} dimensions, not {}", MAX_NUM_DIMENSIONS, rank);
  compile_time_ = {(config | memory | ArgConfig::Sharded).raw()};
  const auto add = [&](ArgConfig part, const auto &words) {
    auto &to = config.test(part) ? common_runtime_ : compile_time_;
    to.insert(to.end(), words.begin(), words.end());
  };
  add(ArgConfig::RuntimeRank, std::array{rank});
  add(ArgConfig::RuntimeNumBanks, std::array{static_cast<uint32_t>(shards->num_cores())});
  add(ArgConfig::RuntimeTensorShape, shards->tensor_shape_in_pages());
  add(ArgConfig::RuntimeShardShape, shards->shard_shape_in_pages());
  add(ArgConfig::RuntimeBankCoords, packedBanks(buffer));
}

TensorAccessorArgs TensorAccessorArgs::create_dram_interleaved() {
  TensorAccessorArgs arguments;
  arguments.compile_time_ = {ArgsConfig(ArgConfig::IsDram).raw()};
  return arguments;
}

void TensorAccessorArgs::append_to(std::vector<uint32_t> &compile_time) const {
  if (!common_runtime_.empty())
    reject("these TensorAccessorArgs have a runtime part; give append_to the common arguments too");
  compile_time.insert(compile_time.end(), compile_time_.begin(), compile_time_.end());
}

void TensorAccessorArgs::append_to(std::vector<uint32_t> &compile_time,
                                   std::vector<uint32_t> &common_runtime) const {
  compile_time.insert(compile_time.end(), compile_time_.begin(), compile_time_.end());
  common_runtime.insert(common_runtime.end(), common_runtime_.begin(), common_runtime_.end());
}

} // namespace tt::tt_metal
