#pragma once

#include "device/tensix/Kernel.h"
#include "device/tensix/compute/Converter.h"
#include "device/tensix/compute/Sources.h"

namespace crosslane::tensix {

/// UNPACK's half of each operation: it brings tiles from L1 to SrcA and SrcB.
class Unpacker {
public:
  Unpacker(const ComputeSettings &settings, Sources &sources)
      : settings(settings), sources(sources) {}

  /// Either buffer may be engine::noBuffer.
  void unpack(Risc &risc, uint32_t bufferA, uint32_t tileA, uint32_t bufferB, uint32_t tileB);
  void unpackRows(Risc &risc, uint32_t bufferIndex, uint32_t tile, uint32_t width);

  Converter srcA{engine::Port::SrcA};
  Converter srcB{engine::Port::SrcB};

private:
  const Format &read(Risc &risc, const Converter &converter, uint32_t bufferIndex, uint32_t index,
                     Tile &tile) const;
  void shorten(const CircularBuffer &buffer, Tile &tile) const;

  const ComputeSettings &settings;
  Sources &sources;
};

} // namespace crosslane::tensix
