#pragma once

#include "device/tensix/Launch.h"

namespace crosslane::tensix {

/// One Tensix with only a compute kernel. Its circular buffers are filled and read in place.
class LoneCore {
public:
  static constexpr uint32_t bufferTiles = 16;

  /// Gives its bytes, which are zeros. It replaces any buffer of that index, which is at most 17.
  std::span<std::byte> addBuffer(uint32_t index, tt::DataFormat format);
  [[nodiscard]] std::span<std::byte> bytesOf(uint32_t index) const;
  void run();

  KernelSource source{.kind = KernelKind::Compute};

private:
  Chip chip{Model::wormhole, 0};
  CoreProgram program;
};

} // namespace crosslane::tensix
