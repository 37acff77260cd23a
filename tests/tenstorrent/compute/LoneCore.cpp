#include "LoneCore.h"

#include <algorithm>

namespace crosslane::tensix {

std::span<std::byte> LoneCore::addBuffer(uint32_t index, tt::DataFormat format) {
  const uint32_t pageBytes = tt::tile_size(format);
  const uint32_t address = Model::firstFreeL1 + index * bufferTiles * 4096;
  std::erase_if(program.buffers, [&](const auto &buffer) { return buffer.index == index; });
  program.buffers.push_back({index, address, bufferTiles * pageBytes, pageBytes, format});
  source.formats[index] = format;
  std::ranges::fill(bytesOf(index), std::byte{});
  return bytesOf(index);
}

std::span<std::byte> LoneCore::bytesOf(uint32_t index) const {
  const auto buffer = std::ranges::find(program.buffers, index, &CircularBufferPlace::index);
  return chip.l1(program.core).subspan(buffer->address, buffer->bytes);
}

void LoneCore::run() {
  program.kernels = {{buildKernels(chip.model, {&source, 1}).front()}};
  const Launch launch{.chip = &chip, .cores = {program}};
  tensix::run({&launch, 1});
}

} // namespace crosslane::tensix
