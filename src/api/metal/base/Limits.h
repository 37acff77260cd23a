// Those of Apple's GPUs, so that what runs here runs there.
#pragma once

#include <cstddef>

namespace crosslane::metal {

constexpr size_t maxThreadgroupThreads = 1024;
constexpr size_t maxThreadgroupBytes = 32768;
constexpr size_t threadgroupGranule = 16;
constexpr size_t maxInlineBytes = 4096;
constexpr size_t simdWidth = 32;

constexpr size_t bufferSlots = 31;
constexpr size_t threadgroupSlots = 31;
constexpr size_t textureSlots = 128;
constexpr size_t samplerSlots = 16;

constexpr size_t maxTextureSide = 16384;
constexpr size_t maxVolumeSide = 2048;
constexpr size_t maxTextureLayers = 2048;
constexpr size_t maxTextureBufferWidth = size_t{1} << 28;
constexpr size_t linearTextureAlignment = 16;

constexpr size_t roundUp(size_t value, size_t step) { return (value + step - 1) / step * step; }

} // namespace crosslane::metal
