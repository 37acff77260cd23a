// The board's arithmetic for the Python package mlsdk, which calls these through ctypes.
#include "device/mncore/numbers/Formats.h"

using namespace crosslane::mncore;

extern "C" void crosslaneMncoreMultiply(bool inHalves, const float *a, const float *b, float *c,
                                        size_t rows, size_t columns, size_t depth) {
  multiplyMatrices(inHalves ? Precision::Half : Precision::Single, a, b, c, rows, columns, depth);
}

extern "C" void crosslaneMncoreRoundToHalves(float *values, size_t count) {
  for (float &value : std::span(values, count))
    value = std::bit_cast<float>(widened<HalfFormat, SingleFormat>(
        narrowed<SingleFormat, HalfFormat>(std::bit_cast<uint32_t>(value))));
}
