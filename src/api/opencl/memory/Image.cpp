#include "api/opencl/memory/Image.h"

#include "api/opencl/base/Info.h"
#include "api/opencl/memory/ImageFormats.h"

namespace crosslane::opencl {
namespace {

/// 0 along an axis that the image lacks.
template <unsigned Axis> size_t side(const Image &image) {
  const ImageShape &shape = image.shape();
  return Axis < shape.type.dimensions ? shape.bounds[Axis] : 0;
}

/// 0 unless the image is an array.
size_t layers(const Image &image) {
  const ImageShape &shape = image.shape();
  return shape.type.isArray ? shape.bounds[shape.type.dimensions] : 0;
}

cl_mem bufferHandle(const Image &image) {
  const MemoryObject *parent = image.parent();
  return parent && parent->isBuffer() ? parent->handle() : nullptr;
}

constexpr InfoRow<Image> imageInfo[] = {
    row<cl_image_format>(CL_IMAGE_FORMAT, [](auto &image) { return toApiFormat(image.format()); }),
    row<size_t>(CL_IMAGE_ELEMENT_SIZE, [](auto &image) { return image.shape().texelBytes; }),
    row<size_t>(CL_IMAGE_ROW_PITCH, [](auto &image) { return image.shape().pitch.row; }),
    row<size_t>(CL_IMAGE_SLICE_PITCH, [](auto &image) { return image.shape().pitch.slice; }),
    row<size_t, side<0>>(CL_IMAGE_WIDTH),
    row<size_t, side<1>>(CL_IMAGE_HEIGHT),
    row<size_t, side<2>>(CL_IMAGE_DEPTH),
    row<size_t, layers>(CL_IMAGE_ARRAY_SIZE),
    row<cl_mem, bufferHandle>(CL_IMAGE_BUFFER),
    fixed<cl_uint, 0>(CL_IMAGE_NUM_MIP_LEVELS),
    fixed<cl_uint, 0>(CL_IMAGE_NUM_SAMPLES),
};

} // namespace

Image::Image(const Origin &origin, Storage storage, const ImageShape &shape, ImageFormat format)
    : MemoryObject(origin, shape.type.name, std::move(storage), shape.bytes), texels(shape),
      descriptor{.data = data(),
                 .rowPitch = shape.pitch.row,
                 .slicePitch = shape.pitch.slice,
                 .format = format,
                 .layout = layoutOf(format)} {
  std::copy_n(shape.bounds.begin(), shape.type.dimensions, descriptor.extent.begin());
  if (shape.type.isArray)
    descriptor.layers = layers(*this);
  resident.emplace(context().runtime(), descriptor);
}

Image &Image::from(cl_mem handle) {
  MemoryObject &object = MemoryObject::from(handle);
  check(!object.isBuffer(), CL_INVALID_MEM_OBJECT);
  return static_cast<Image &>(object);
}

Box Image::boxAt(const size_t *origin, const size_t *region) const {
  const Triple first = tripleAt(origin);
  const Triple sides = tripleAt(region);
  for (unsigned axis = 0; axis < sides.size(); ++axis)
    check(first[axis] < texels.bounds[axis] && sides[axis] >= 1 &&
          sides[axis] <= texels.bounds[axis] - first[axis]);
  Box box = texels.boxAt(data());
  box.start += box.offsetOf(first[1], first[2]) + (first[0] * texels.texelBytes);
  box.extent = texels.extentOf(sides);
  return box;
}

} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clGetImageInfo(cl_mem image, cl_image_info name, size_t size, void *value, size_t *sizeOut) {
  return boundary([&] { answer(imageInfo, Image::from(image), name, {size, value, sizeOut}); });
}
