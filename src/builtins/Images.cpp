// Images and samplers, over the kernel IR's image functions.

#include "builtins/ImageOperations.h"
#include "sampling/Vocabulary.h"

namespace crosslane::builtins {

struct ocl_sampler;
struct ocl_image1d;
struct ocl_image1d_buffer;
struct ocl_image1d_array;
struct ocl_image2d;
struct ocl_image2d_array;
struct ocl_image2d_depth;
struct ocl_image2d_array_depth;
struct ocl_image3d;

namespace {

// CLK_R and the rest, in the order of ChannelOrder; CLK_UNORM_INT8 and the rest, of ChannelType.
constexpr int channelOrders[] = {0x10B0, 0x10B1, 0x10B2, 0x10B3, 0x10B4, 0x10B5, 0x10B6,
                                 0x10B7, 0x10C3, 0x10B8, 0x10B9, 0x10BD, 0x10C1, 0x10C2};
constexpr int channelTypes[] = {0x10D2, 0x10D3, 0x10D0, 0x10D1, 0x10DA, 0x10DB, 0x10DC, 0x10D7,
                                0x10D8, 0x10D9, 0x10DD, 0x10DE, 0x10D4, 0x10D5, 0x10D6, 0x10E0};

/// From one of Clang's CLK_ADDRESS values. Without a mode, reads still stay inside the image.
AddressMode addressMode(uint value) {
  enum : uint { Clamp = 4, Repeat = 6, MirroredRepeat = 8 };
  return value == Clamp            ? AddressMode::Border
         : value == Repeat         ? AddressMode::Repeat
         : value == MirroredRepeat ? AddressMode::MirroredRepeat
                                   : AddressMode::ClampToEdge;
}

constexpr ocl_sampler *noSampler = nullptr;

int layerAt(int coordinate) { return coordinate; }
int layerAt(float coordinate) {
  constexpr float pastAnyArray = 0x1p30F;
  const float positive = coordinate > 0 ? coordinate : 0;
  return static_cast<int>(__builtin_rintf(positive < pastAnyArray ? positive : pastAnyArray));
}

template <typename T, int Count> struct CoordinatesOf {
  using Type = Vector<T, Count == 3 ? 4 : Count>;
};
template <typename T> struct CoordinatesOf<T, 1> {
  using Type = T;
};

/// An array's layer is the coordinate after the last dimension.
template <int Dimensions, bool IsArray> struct Geometry {
  template <typename T> using At = typename CoordinatesOf<T, Dimensions + IsArray>::Type;

  template <int Axis, typename Coordinates> static auto along(Coordinates at) {
    if constexpr (Dimensions + IsArray == 1)
      return Axis == 0 ? at : 0;
    else
      return Axis < Dimensions ? at[Axis % Dimensions] : 0;
  }

  template <typename Coordinates> static int layerOf(Coordinates at) {
    if constexpr (IsArray)
      return layerAt(at[Dimensions]);
    else
      return 0;
  }

  /// The kernel IR has colours of floats and of ints.
  template <typename T> using Stored = decltype(__builtin_choose_expr(Real<T>, float{}, int{}));

  template <typename T, typename Coordinates>
  static Vector<T, 4> read(const void *image, ocl_sampler *sampler, Coordinates at) {
    const auto colour =
        Texels<Dimensions, Stored<T>>::read(image, reinterpret_cast<ulong>(sampler), along<0>(at),
                                            along<1>(at), along<2>(at), layerOf(at));
    return __builtin_convertvector(colour, Vector<T, 4>);
  }

  template <typename T> static void write(const void *image, At<int> at, Vector<T, 4> colour) {
    using Colour = Vector<Stored<T>, 4>;
    Texels<Dimensions, Stored<T>>::write(image, along<0>(at), along<1>(at), along<2>(at),
                                         layerOf(at), __builtin_convertvector(colour, Colour));
  }
};

} // namespace

extern "C" ocl_sampler *__translate_sampler_initializer(uint flags) {
  constexpr uint normalised = 0x01, addressing = 0x0e, linear = 0x20;
  const ulong bits =
      samplerBits(flags & normalised, flags & linear, addressMode(flags & addressing));
  return reinterpret_cast<ocl_sampler *>(bits);
}

template <typename Image, int Dimensions, bool IsArray> struct ImageQueries {
  static int get_image_width(Image *image) { return imageExtent(image, 0); }
  static int get_image_height(Image *image)
    requires(Dimensions >= 2)
  {
    return imageExtent(image, 1);
  }
  static int get_image_depth(Image *image)
    requires(Dimensions == 3)
  {
    return imageExtent(image, 2);
  }
  static ulong get_image_array_size(Image *image)
    requires IsArray
  {
    return imageLayers(image);
  }
  static Vector<int, 2> get_image_dim(Image *image)
    requires(Dimensions == 2)
  {
    return {imageExtent(image, 0), imageExtent(image, 1)};
  }
  static Vector<int, 4> get_image_dim(Image *image)
    requires(Dimensions == 3)
  {
    return {imageExtent(image, 0), imageExtent(image, 1), imageExtent(image, 2), 0};
  }
  static int get_image_channel_order(Image *image) { return channelOrders[imageOrder(image)]; }
  static int get_image_channel_data_type(Image *image) { return channelTypes[imageType(image)]; }
};

// A Texel is a vector of four, or the one value of a depth image; `part` takes it from a colour.
#define ACCESSES(suffix, T, Texel, part)                                                           \
  static Texel read_image##suffix(Image *image, ocl_sampler *sampler, Point at) {                  \
    return Shape::template read<T>(image, sampler, at).part;                                       \
  }                                                                                                \
  static Texel read_image##suffix(Image *image, ocl_sampler *sampler, Index at) {                  \
    return Shape::template read<T>(image, sampler, at).part;                                       \
  }                                                                                                \
  static Texel read_image##suffix(Image *image, Index at) {                                        \
    return read_image##suffix(image, noSampler, at);                                               \
  }                                                                                                \
  static void write_image##suffix(Image *image, Index at, Texel texel) {                           \
    Shape::template write<T>(image, at, texel);                                                    \
  }

template <typename T> using Colour = Vector<T, 4>;

template <typename Image, int Dimensions, bool IsArray> struct ColourAccesses {
  using Shape = Geometry<Dimensions, IsArray>;
  using Point = typename Shape::template At<float>;
  using Index = typename Shape::template At<int>;

  ACCESSES(f, float, Colour<float>, rgba)
  ACCESSES(h, half, Colour<half>, rgba)
  ACCESSES(i, int, Colour<int>, rgba)
  ACCESSES(ui, uint, Colour<uint>, rgba)
};

template <typename Image, int Dimensions, bool IsArray> struct DepthAccesses {
  using Shape = Geometry<Dimensions, IsArray>;
  using Point = typename Shape::template At<float>;
  using Index = typename Shape::template At<int>;

  ACCESSES(f, float, float, r)
};

#define IMAGE(Accesses, ...)                                                                       \
  template struct ImageQueries<__VA_ARGS__>;                                                       \
  template struct Accesses<__VA_ARGS__>

IMAGE(ColourAccesses, ocl_image1d, 1, false);
IMAGE(ColourAccesses, ocl_image1d_buffer, 1, false);
IMAGE(ColourAccesses, ocl_image1d_array, 1, true);
IMAGE(ColourAccesses, ocl_image2d, 2, false);
IMAGE(ColourAccesses, ocl_image2d_array, 2, true);
IMAGE(ColourAccesses, ocl_image3d, 3, false);
IMAGE(DepthAccesses, ocl_image2d_depth, 2, false);
IMAGE(DepthAccesses, ocl_image2d_array_depth, 2, true);

} // namespace crosslane::builtins
