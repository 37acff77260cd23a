// The image functions, under their names in the kernel IR. Stored programs use these names,
// so none is ever removed.
//
// Each call is inlined and then vectorised, so each function has one copy of the decoder, and what
// depends on a constant sampler folds away.

#include "sampling/Addressing.h"

#include <type_traits>

namespace crosslane::sampling {
namespace {

using Image = const ImageDescriptor &;

template <unsigned Dimensions>
std::byte *rowOf(Image image, uint32_t y, uint32_t z, uint32_t layer) {
  return image.data + (Dimensions == 3 ? z : layer) * image.slicePitch +
         (Dimensions >= 2 ? y : 0) * image.rowPitch;
}

/// The colour but for a missing alpha.
template <unsigned Dimensions, typename Colour>
Colour fetch(Image image, const Place &x, const Place &y, const Place &z, int32_t layer) {
  const int32_t lastLayer = static_cast<int32_t>(image.layers) - 1;
  const std::byte *row = rowOf<Dimensions>(image, y.index, z.index, clamp(layer, 0, lastLayer));
  const bool isBorder =
      x.isBorder | (Dimensions >= 2 && y.isBorder) | (Dimensions == 3 && z.isBorder);
  const Words fields = loadFields(image.layout, row, x.index) & (isBorder ? 0U : ~0U);
  if constexpr (std::is_same_v<Colour, Floats>)
    return decodeFloats(image.layout, image.linearValues, fields);
  else
    return std::bit_cast<Integers>(fields);
}

template <typename Colour> Colour withAlpha(Image image, Colour colour) {
  colour.a = image.layout.opaque ? 1 : colour.a;
  return colour;
}

template <unsigned Dimensions, typename Colour>
Colour load(Image image, uint32_t sampler, int32_t x, int32_t y, int32_t z, int32_t layer) {
  const Axis xs(image, sampler, 0), ys(image, sampler, 1), zs(image, sampler, 2);
  return withAlpha(image, fetch<Dimensions, Colour>(image, {xs, x}, {ys, y}, {zs, z}, layer));
}

/// The nearest filter is the first trip of the linear one's loop over the corners.
template <unsigned Dimensions, typename Colour>
Colour sample(Image image, uint32_t sampler, float x, float y, float z, int32_t layer) {
  if constexpr (!std::is_same_v<Colour, Floats>)
    sampler &= ~samplerLinear;
  const bool isLinear = sampler & samplerLinear;
  const Neighbours xs(image, sampler, 0, x), ys(image, sampler, 1, y), zs(image, sampler, 2, z);
  Colour sum = 0;
  Colour texel;
  unsigned corner = 0;
  do {
    const bool right = corner & 1, below = corner & 2, behind = corner & 4;
    texel = fetch<Dimensions, Colour>(image, {xs.axis, xs.index(right)}, {ys.axis, ys.index(below)},
                                      {zs.axis, zs.index(behind)}, layer);
    if constexpr (std::is_same_v<Colour, Floats>)
      sum += xs.weight(right) * (Dimensions >= 2 ? ys.weight(below) : 1) *
             (Dimensions == 3 ? zs.weight(behind) : 1) * texel;
  } while (isLinear & (++corner < 1U << Dimensions));
  return withAlpha(image, isLinear ? sum : texel);
}

template <unsigned Dimensions, typename Colour>
void store(Image image, uint32_t x, uint32_t y, uint32_t z, uint32_t layer, Colour colour) {
  if ((x < image.extent[0]) & (Dimensions < 2 || y < image.extent[1]) &
      (Dimensions == 3 ? z < image.extent[2] : layer < image.layers))
    storeFields(image.layout, rowOf<Dimensions>(image, y, z, layer), x,
                encode(image.layout, colour));
}

} // namespace

#define DEFINE(Result, identifier, name, parameters, ...)                                          \
  Result identifier parameters __asm__("crosslane.image." name);                                   \
  Result identifier parameters { return __VA_ARGS__; }

#define ACCESSES(n, Colour, suffix)                                                                \
  DEFINE(Colour, load##n##suffix, "load." #n "d." #suffix,                                         \
         (Image image, uint32_t sampler, int32_t x, int32_t y, int32_t z, int32_t layer),          \
         load<n, Colour>(image, sampler, x, y, z, layer))                                          \
  DEFINE(Colour, sample##n##suffix, "sample." #n "d." #suffix,                                     \
         (Image image, uint32_t sampler, float x, float y, float z, int32_t layer),                \
         sample<n, Colour>(image, sampler, x, y, z, layer))                                        \
  DEFINE(void, store##n##suffix, "store." #n "d." #suffix,                                         \
         (Image image, int32_t x, int32_t y, int32_t z, int32_t layer, Colour colour),             \
         store<n>(image, x, y, z, layer, colour))

ACCESSES(1, Floats, f32)
ACCESSES(2, Floats, f32)
ACCESSES(3, Floats, f32)
ACCESSES(1, Integers, i32)
ACCESSES(2, Integers, i32)
ACCESSES(3, Integers, i32)

DEFINE(uint32_t, extent, "extent", (Image image, uint32_t dimension), image.extent[dimension])
DEFINE(uint32_t, layers, "layers", (Image image), image.layers)
DEFINE(uint32_t, order, "order", (Image image), static_cast<uint32_t>(image.format.order))
DEFINE(uint32_t, type, "type", (Image image), static_cast<uint32_t>(image.format.type))

} // namespace crosslane::sampling
