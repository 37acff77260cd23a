#include "api/opencl/memory/ImageFormats.h"

#include "api/opencl/memory/Flags.h"
#include "api/opencl/platform/Context.h"

#include <algorithm>
#include <optional>

namespace crosslane::opencl {
namespace {

struct OrderRow {
  cl_channel_order name;
  /// None for an order that OpenCL defines and no image of ours has.
  std::optional<ChannelOrder> order;
};

constexpr OrderRow orders[] = {
    {CL_R, ChannelOrder::R},
    {CL_A, ChannelOrder::A},
    {CL_RG, ChannelOrder::RG},
    {CL_RA, ChannelOrder::RA},
    {CL_RGB, ChannelOrder::RGB},
    {CL_RGBA, ChannelOrder::RGBA},
    {CL_BGRA, ChannelOrder::BGRA},
    {CL_ARGB, ChannelOrder::ARGB},
    {CL_ABGR, ChannelOrder::ABGR},
    {CL_INTENSITY, ChannelOrder::Intensity},
    {CL_LUMINANCE, ChannelOrder::Luminance},
    {CL_DEPTH, ChannelOrder::Depth},
    {CL_sRGBA, ChannelOrder::SRGBA},
    {CL_sBGRA, ChannelOrder::SBGRA},
    {CL_Rx},
    {CL_RGx},
    {CL_RGBx},
    {CL_sRGB},
    {CL_sRGBx},
};

struct TypeRow {
  cl_channel_type name;
  ChannelType type;
  /// The orders that OpenCL defines a packed type for.
  std::array<cl_channel_order, 2> onlyWith{};
};

constexpr TypeRow types[] = {
    {CL_UNORM_INT8, ChannelType::Unorm8},
    {CL_UNORM_INT16, ChannelType::Unorm16},
    {CL_SNORM_INT8, ChannelType::Snorm8},
    {CL_SNORM_INT16, ChannelType::Snorm16},
    {CL_UNSIGNED_INT8, ChannelType::Uint8},
    {CL_UNSIGNED_INT16, ChannelType::Uint16},
    {CL_UNSIGNED_INT32, ChannelType::Uint32},
    {CL_SIGNED_INT8, ChannelType::Int8},
    {CL_SIGNED_INT16, ChannelType::Int16},
    {CL_SIGNED_INT32, ChannelType::Int32},
    {CL_HALF_FLOAT, ChannelType::Half},
    {CL_FLOAT, ChannelType::Float},
    {CL_UNORM_SHORT_565, ChannelType::Unorm565, {CL_RGB, CL_RGBx}},
    {CL_UNORM_SHORT_555, ChannelType::Unorm555, {CL_RGB, CL_RGBx}},
    {CL_UNORM_INT_101010, ChannelType::Unorm101010, {CL_RGB, CL_RGBx}},
    {CL_UNORM_INT_101010_2, ChannelType::Unorm1010102, {CL_RGBA}},
};

/// The order of a view, and of the image that it shows.
constexpr std::pair<ChannelOrder, ChannelOrder> views[] = {
    {ChannelOrder::SRGBA, ChannelOrder::RGBA}, {ChannelOrder::RGBA, ChannelOrder::SRGBA},
    {ChannelOrder::SBGRA, ChannelOrder::BGRA}, {ChannelOrder::BGRA, ChannelOrder::SBGRA},
    {ChannelOrder::Depth, ChannelOrder::R},
};

template <typename Row, size_t Rows> const Row &rowNamed(const Row (&table)[Rows], cl_uint name) {
  const Row *found = std::ranges::find(table, name, &Row::name);
  check(found != std::end(table), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  return *found;
}

bool isOffered(const OrderRow &order, const TypeRow &type, const ImageType &image) {
  return order.order && isSupported({*order.order, type.type}) &&
         (order.order != ChannelOrder::Depth || image.dimensions == 2);
}

std::vector<cl_image_format> offeredFormats(const ImageType &image, bool forWriting) {
  std::vector<cl_image_format> formats;
  for (const OrderRow &order : orders)
    for (const TypeRow &type : types)
      if (isOffered(order, type, image) &&
          (!forWriting || kernelsCanWrite({*order.order, type.type})))
        formats.push_back({order.name, type.name});
  return formats;
}

} // namespace

ImageFormat toImageFormat(const cl_image_format &format, const ImageType &image) {
  const OrderRow &order = rowNamed(orders, format.image_channel_order);
  const TypeRow &type = rowNamed(types, format.image_channel_data_type);
  check(type.onlyWith.front() == 0 || std::ranges::count(type.onlyWith, order.name) != 0,
        CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  check(isOffered(order, type, image), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  return {*order.order, type.type};
}

cl_image_format toApiFormat(ImageFormat format) {
  return {std::ranges::find(orders, std::optional(format.order), &OrderRow::order)->name,
          std::ranges::find(types, format.type, &TypeRow::type)->name};
}

bool kernelsCanWrite(ImageFormat format) {
  return format.order != ChannelOrder::SRGBA && format.order != ChannelOrder::SBGRA;
}

bool canView(ImageFormat view, ImageFormat original) {
  return view.type == original.type &&
         (view.order == original.order ||
          std::ranges::count(views, std::pair(view.order, original.order)) != 0);
}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint capacity, cl_image_format *formatsOut,
                                  cl_uint *countOut) {
  return boundary([&] {
    Context::from(context);
    checkFlags(flags, objectFlags | CL_MEM_KERNEL_READ_AND_WRITE);
    check(capacity != 0 || formatsOut == nullptr);
    const std::vector<cl_image_format> formats =
        offeredFormats(imageType(type, CL_INVALID_VALUE), (flags & CL_MEM_READ_ONLY) == 0);
    if (formatsOut)
      std::copy_n(formats.begin(), std::min<size_t>(capacity, formats.size()), formatsOut);
    setIfWanted(countOut, formats.size());
  });
}
