#include "sampling/Image.h"

#include "sampling/Texel.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>

namespace crosslane {
namespace {

constexpr int none = -1;

struct OrderRow {
  /// The channel that gives red, green, blue and alpha.
  std::array<int, 4> source;
  bool srgb = false;

  int channels() const { return std::ranges::max(source) + 1; }
};

constexpr OrderRow orders[] = {
    {{0, none, none, none}}, // R
    {{none, none, none, 0}}, // A
    {{0, 1, none, none}},    // RG
    {{0, none, none, 1}},    // RA
    {{0, 1, 2, none}},       // RGB
    {{0, 1, 2, 3}},          // RGBA
    {{2, 1, 0, 3}},          // BGRA
    {{1, 2, 3, 0}},          // ARGB
    {{3, 2, 1, 0}},          // ABGR
    {{0, 0, 0, 0}},          // Intensity
    {{0, 0, 0, none}},       // Luminance
    {{0, none, none, none}}, // Depth
    {{0, 1, 2, 3}, true},    // SRGBA
    {{2, 1, 0, 3}, true},    // SBGRA
};

struct TypeRow {
  Encoding encoding;
  bool isSigned;
  /// Of a channel, or of the word that packs them all.
  uint32_t bits;
  /// The width of each packed channel. The last takes the word's lowest bits.
  std::array<uint32_t, 4> packed{};

  bool isPacked() const { return packed[0] != 0; }
};

constexpr TypeRow types[] = {
    {Encoding::Normalised, false, 8},                   // Unorm8
    {Encoding::Normalised, false, 16},                  // Unorm16
    {Encoding::Normalised, true, 8},                    // Snorm8
    {Encoding::Normalised, true, 16},                   // Snorm16
    {Encoding::Integer, false, 8},                      // Uint8
    {Encoding::Integer, false, 16},                     // Uint16
    {Encoding::Integer, false, 32},                     // Uint32
    {Encoding::Integer, true, 8},                       // Int8
    {Encoding::Integer, true, 16},                      // Int16
    {Encoding::Integer, true, 32},                      // Int32
    {Encoding::Half, false, 16},                        // Half
    {Encoding::Float, false, 32},                       // Float
    {Encoding::Normalised, false, 16, {5, 6, 5}},       // Unorm565
    {Encoding::Normalised, false, 16, {5, 5, 5}},       // Unorm555
    {Encoding::Normalised, false, 32, {10, 10, 10}},    // Unorm101010
    {Encoding::Normalised, false, 32, {10, 10, 10, 2}}, // Unorm1010102
};

const OrderRow &rowOf(ChannelOrder order) { return orders[static_cast<size_t>(order)]; }
const TypeRow &rowOf(ChannelType type) { return types[static_cast<size_t>(type)]; }

Field fieldOf(const TypeRow &type, int channel, bool stored) {
  uint32_t bits = type.bits;
  uint32_t shift = channel * bits;
  if (type.isPacked()) {
    bits = type.packed[channel];
    shift = 0;
    for (int later = channel + 1; later < 4; ++later)
      shift += type.packed[later];
  }
  const uint32_t mask = UINT32_MAX >> (32 - bits);
  const uint32_t signBit = type.isSigned ? 1U << (bits - 1) : 0;
  const double greatest = mask - signBit;
  return {.shift = shift,
          .mask = mask,
          .signBit = signBit,
          .storeMask = stored ? mask : 0,
          .greatest = static_cast<float>(greatest),
          .coarseStep = static_cast<float>(1 / (greatest + 1)),
          .fineStep = static_cast<float>(1 / (greatest * (greatest + 1)))};
}

float linearToSrgb(double c) {
  return static_cast<float>(c < 0.0031308 ? 12.92 * c : 1.055 * pow(c, 1 / 2.4) - 0.055);
}

} // namespace

const float *srgbToLinear() {
  static const auto table = [] {
    std::array<float, 256> values{};
    for (size_t code = 0; code < values.size(); ++code) {
      const double c = static_cast<double>(code) / 255;
      values[code] = static_cast<float>(c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4));
    }
    return values;
  }();
  return table.data();
}

bool isSupported(ImageFormat format) {
  const TypeRow &type = rowOf(format.type);
  if (type.isPacked())
    return format.order == (type.packed[3] != 0 ? ChannelOrder::RGBA : ChannelOrder::RGB);
  switch (format.order) {
  case ChannelOrder::RGB:
    return false;
  case ChannelOrder::BGRA:
  case ChannelOrder::ARGB:
  case ChannelOrder::ABGR:
    return type.bits == 8;
  case ChannelOrder::Intensity:
  case ChannelOrder::Luminance:
    return type.encoding != Encoding::Integer;
  case ChannelOrder::Depth:
    return format.type == ChannelType::Unorm16 || format.type == ChannelType::Float;
  case ChannelOrder::SRGBA:
  case ChannelOrder::SBGRA:
    return format.type == ChannelType::Unorm8;
  default:
    return true;
  }
}

TexelLayout layoutOf(ImageFormat format) {
  assert(isSupported(format));
  const OrderRow &order = rowOf(format.order);
  const TypeRow &type = rowOf(format.type);
  TexelLayout layout{.bytes = type.bits / 8 * (type.isPacked() ? 1 : order.channels()),
                     .encoding = order.srgb ? Encoding::Srgb : type.encoding,
                     .opaque = order.source[3] == none};
  for (size_t component = 0; component < 4; ++component)
    if (const int channel = order.source[component]; channel != none)
      layout.fields[component] =
          fieldOf(type, channel, component == 0 || channel != order.source[0]);
  return layout;
}

std::array<std::byte, 16> encodeTexel(ImageFormat format, const void *colour) {
  using namespace sampling;
  const TexelLayout layout = layoutOf(format);
  Floats floats{};
  std::memcpy(&floats, colour, format.order == ChannelOrder::Depth ? sizeof(float) : sizeof floats);
  if (layout.encoding == Encoding::Srgb)
    for (int component = 0; component < 3; ++component)
      floats[component] = linearToSrgb(floats[component]);
  alignas(uint32_t) std::array<std::byte, 16> texel{};
  storeFields(layout, texel.data(), 0,
              layout.encoding == Encoding::Integer ? encode(layout, std::bit_cast<Integers>(floats))
                                                   : encode(layout, floats));
  return texel;
}

} // namespace crosslane
