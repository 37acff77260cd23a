#include "api/tt/Heap.h"

#include <algorithm>
#include <crosslane/tt/host/base.h>

namespace crosslane::metalium {

std::optional<uint64_t> Heap::allocate(uint64_t bytes, uint64_t stride, bool fromBottom,
                                       std::string owner) {
  if (bytes > ceiling)
    return std::nullopt;
  bytes = tt::align(bytes, alignment);
  std::vector<Block> free = gaps();
  if (!fromBottom)
    std::ranges::reverse(free);
  const auto gap = std::ranges::find_if(free, [&](const Block &at) { return at.bytes >= bytes; });
  if (gap == free.end())
    return std::nullopt;
  const uint64_t address = fromBottom ? gap->address : gap->end() - bytes;
  taken[address] = {address, bytes, std::move(owner), stride};
  return address;
}

std::vector<Block> Heap::blocks() const {
  std::vector<Block> all;
  all.reserve(taken.size());
  for (const auto &[address, block] : taken)
    all.push_back(block);
  return all;
}

std::vector<Block> Heap::gaps() const {
  std::vector<Block> free;
  uint64_t next = floor;
  for (const auto &[address, block] : taken) {
    if (address > next)
      free.push_back({next, address - next});
    next = block.end();
  }
  if (ceiling > next)
    free.push_back({next, ceiling - next});
  return free;
}

uint64_t Heap::largestGap() const {
  uint64_t largest = 0;
  for (const Block &gap : gaps())
    largest = std::max(largest, gap.bytes);
  return largest;
}

std::string drawMap(std::vector<Block> blocks, uint64_t ceiling) {
  std::ranges::sort(blocks, {}, [](const Block &at) { return std::pair(at.address, at.bytes); });
  std::string map;
  uint64_t reached = 0;
  const auto draw = [&](const Block &block) {
    map += fmt::format("\n  {:#08x} to {:#08x} {:>10} B  {}{}{}", block.address, block.end(),
                       block.bytes, block.owner, block.address < reached ? "  <- overlaps" : "",
                       block.end() > ceiling ? "  <- past the end" : "");
    reached = std::max(reached, block.end());
  };
  for (const Block &block : blocks) {
    if (block.address > reached)
      draw({reached, block.address - reached, "free"});
    draw(block);
  }
  if (ceiling > reached)
    draw({reached, ceiling - reached, "free"});
  return map;
}

} // namespace crosslane::metalium
