// The kernels of kernels.inc, each with the width of its blocks and of its grid.
#pragma once

// clang-format off
#define EACH_KERNEL(RUN) \
  RUN(naive, 32, 8) \
  RUN(tiled, 32, 8) \
  RUN(padded, 32, 8) \
  RUN(copyPlain, 256, 256) \
  RUN(copyShifted, 256, 256) \
  RUN(copyEvery2, 256, 256) \
  RUN(copyEvery4, 256, 256) \
  RUN(copyEvery32, 256, 256) \
  RUN(copyWide, 256, 256) \
  RUN(sumDivergent, 256, 256) \
  RUN(sumStrided, 256, 256) \
  RUN(sumSequential, 256, 256) \
  RUN(wideBanks, 256, 256)
// clang-format on

#define BUFFER_BYTES (65536 * 32 * 4)
/// Square blocks make a square grid.
#define HEIGHT_OF(width, blockWidth) ((blockWidth) == 32 ? (width) : 1)
