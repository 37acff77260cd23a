#include "api/tt/Board.h"
#include "api/tt/Mistakes.h"
#include "api/tt/Program.h"

#include <fmt/format.h>

namespace crosslane::metalium {
namespace {

std::vector<tensix::CircularBufferPlace> placesOf(const CircularBufferState &buffer,
                                                  uint32_t address) {
  std::vector<tensix::CircularBufferPlace> places;
  const uint32_t bytes = buffer.config.total_size();
  for (const uint8_t index : buffer.config.buffer_indices()) {
    const auto name = [&] {
      return fmt::format("circular buffer {} ({})", index, placeOf(buffer.madeAt));
    };
    const uint32_t pageBytes = buffer.config.page_sizes()[index].value_or(0);
    if (pageBytes == 0)
      reject("{} has no page size; call set_page_size", name());
    if (bytes == 0 || bytes % pageBytes != 0)
      reject("{} has {} B, which is not a whole number of pages of {} B", name(), bytes, pageBytes);
    places.push_back({index, address, bytes, pageBytes, *buffer.config.data_formats()[index]});
  }
  return places;
}

/// As in tt-metal, a buffer is in the way on every core, even one that holds no shard of it.
void requireFit(const Board &board, const CoreCoord &core, const std::vector<Block> &blocks,
                uint64_t lowestBuffer) {
  const uint64_t end = blocks.back().end();
  if (end <= lowestBuffer)
    return;
  const std::string trouble = end > board.model.l1Bytes
                                  ? fmt::format("exceed L1 by {} B", end - board.model.l1Bytes)
                                  : fmt::format("clash with the L1 buffer at {:#x} by {} B",
                                                lowestBuffer, end - lowestBuffer);
  refuse(Fault::OutOfMemory,
         fmt::format("the circular buffers of core ({},{}) {}. Its L1 holds:{}", core.x, core.y,
                     trouble, board.mapOfL1(blocks)),
         lowestBuffer == board.model.l1Bytes
             ? "give the circular buffers fewer pages"
             : "give the circular buffers fewer pages, or free an L1 buffer or move it to DRAM");
}

} // namespace

std::map<CoreCoord, std::vector<tensix::CircularBufferPlace>>
placeCircularBuffers(const ProgramState &program, const Board &board) {
  std::map<CoreCoord, std::vector<tensix::CircularBufferPlace>> places;
  std::map<CoreCoord, std::vector<Block>> stacked;
  for (const auto &buffer : program.circularBuffers) {
    // One address serves all its cores, so that a kernel can name the buffer of another.
    const auto cores = corerange_to_cores(buffer->cores);
    uint64_t top = tensix::Model::firstFreeL1;
    for (const CoreCoord &core : cores)
      if (const auto below = stacked.find(core); below != stacked.end())
        top = std::max(top, tt::align(below->second.back().end(), board.model.dramAlignment));
    const auto global = buffer->config.globally_allocated_address();
    const Block block{top, buffer->config.total_size(),
                      fmt::format("circular buffer {} ({})",
                                  fmt::join(buffer->config.buffer_indices(), " and "),
                                  placeOf(buffer->madeAt))};
    const auto own = placesOf(*buffer, global.value_or(top));
    for (const CoreCoord &core : cores) {
      places[core].insert(places[core].end(), own.begin(), own.end());
      if (!global)
        stacked[core].push_back(block);
    }
  }
  uint64_t lowestBuffer = board.model.l1Bytes;
  for (const Block &block : board.l1Buffers())
    lowestBuffer = std::min(lowestBuffer, block.address);
  for (const auto &[core, blocks] : stacked)
    requireFit(board, core, blocks, lowestBuffer);
  return places;
}

} // namespace crosslane::metalium
