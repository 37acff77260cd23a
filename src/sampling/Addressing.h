// Finds the texels that a coordinate stands for, along one axis. No function here returns a small
// structure: the host's calling convention would pack it into one integer, which vectorises badly.
#pragma once

#include "sampling/Texel.h"

namespace crosslane::sampling {

/// One axis of an image, as a sampler sees it.
struct Axis {
  Axis(const ImageDescriptor &image, uint32_t sampler, unsigned axis)
      : size(static_cast<int32_t>(image.extent[axis])), isNormalised(sampler & samplerNormalised),
        mode(static_cast<AddressMode>(sampler >> addressModeShift(axis) & 15)) {}

  float inTexels(float s) const {
    if (!isNormalised)
      return s;
    if (mode == AddressMode::Repeat)
      s -= __builtin_floorf(s);
    else if (mode == AddressMode::MirroredRepeat)
      s = __builtin_fabsf(s - 2 * __builtin_rintf(0.5F * s));
    return s * static_cast<float>(size);
  }

  /// For an index that lies less than the size outside the image.
  int32_t wrapped(int32_t index) const {
    if (!isNormalised || mode != AddressMode::Repeat)
      return index;
    return index + (index < 0 ? size : 0) - (index >= size ? size : 0);
  }

  int32_t size;
  bool isNormalised;
  AddressMode mode;
};

/// The texel that an index stands for. It is always safe to read.
struct Place {
  Place(const Axis &axis, int32_t wanted)
      : index(clamp(wanted, 0, axis.size - 1)),
        isBorder(axis.mode == AddressMode::Border && index != wanted) {}

  int32_t index;
  bool isBorder;
};

/// The two texels about a point. The nearest filter takes the first.
class Neighbours {
public:
  Neighbours(const ImageDescriptor &image, uint32_t sampler, unsigned along, float coordinate)
      : axis(image, sampler, along) {
    const float centred = axis.inTexels(coordinate) - (sampler & samplerLinear ? 0.5F : 0.0F);
    // Further out nothing changes; this also makes NaN harmless.
    const float position = clamp(centred, -1.0F, static_cast<float>(axis.size));
    const float whole = __builtin_floorf(position);
    first = static_cast<int32_t>(whole);
    fraction = position - whole;
  }

  int32_t index(bool ofSecond) const { return axis.wrapped(first + ofSecond); }
  float weight(bool ofSecond) const { return ofSecond ? fraction : 1 - fraction; }

  Axis axis;

private:
  int32_t first;
  float fraction;
};

} // namespace crosslane::sampling
