#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crosslane {

/// A Buffer argument in constant memory whose bytes, not their address, are the parameter.
struct InlinedBuffer {
  uint32_t argument = 0;
  uint32_t bytes = 0;

  auto operator<=>(const InlinedBuffer &) const = default;
};

/// What a build may assume of its launches. The default suits every launch of a whole module.
struct PtxVariant {
  /// Empty for all of them.
  std::string kernel;
  /// If not 0, the launch has this many dimensions, no offset and no partial block, the hardware
  /// takes its grid whole, and its global indices fit an `int`.
  uint32_t plainDimensions = 0;
  /// If not 0, it must use so few registers that a block can have this many threads.
  uint32_t blockThreads = 0;
  /// Whether no core has a second block, so that spare registers would gain nothing.
  bool isSparse = false;
  std::vector<InlinedBuffer> inlinedBuffers;

  auto operator<=>(const PtxVariant &) const = default;
};

struct PtxJob {
  /// The containers of one linked module.
  std::vector<std::string_view> units;
  /// The GPU's compute capability, as in 90.
  uint32_t capability = 90;
  PtxVariant variant;
};

struct PtxBuild {
  /// Empty on success.
  std::string error;
  /// As PtxAbi.h describes.
  std::string text;
};

} // namespace crosslane
