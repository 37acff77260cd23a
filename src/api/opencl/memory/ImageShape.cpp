#include "api/opencl/memory/ImageShape.h"

#include "api/opencl/base/Boundary.h"
#include "api/opencl/platform/Limits.h"

namespace crosslane::opencl {
namespace {

constexpr ImageType imageTypes[] = {
    {CL_MEM_OBJECT_IMAGE1D, 1, false, limits::image2dSide},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, 1, false, limits::imageBufferPixels},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, 1, true, limits::image2dSide},
    {CL_MEM_OBJECT_IMAGE2D, 2, false, limits::image2dSide},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, 2, true, limits::image2dSide},
    {CL_MEM_OBJECT_IMAGE3D, 3, false, limits::image3dSide},
};

size_t checkedSide(size_t side, size_t longest) {
  check(side >= 1 && side <= longest, CL_INVALID_IMAGE_SIZE);
  return side;
}

Triple boundsOf(const ImageType &type, const cl_image_desc &description) {
  const Triple sides{description.image_width, description.image_height, description.image_depth};
  Triple bounds{1, 1, 1};
  for (unsigned axis = 0; axis < type.dimensions; ++axis)
    bounds[axis] = checkedSide(sides[axis], type.longestSide);
  if (type.isArray)
    bounds[type.dimensions] = checkedSide(description.image_array_size, limits::imageArrayLayers);
  return bounds;
}

bool hasLayersForRows(const ImageType &type) { return type.isArray && type.dimensions == 1; }

/// The extent that OpenCL's pitches apply to, in which the layers of any array are slices.
Extent slicedExtent(const ImageType &type, const Extent &extent) {
  return hasLayersForRows(type) ? Extent{extent.rowBytes, 1, extent.rows} : extent;
}

} // namespace

const ImageType &imageType(cl_mem_object_type name, cl_int code) {
  for (const ImageType &type : imageTypes)
    if (type.name == name)
      return type;
  refuse(code);
}

ImageShape::ImageShape(const cl_image_desc &description, size_t texelBytes, cl_int pitchCode)
    : type(imageType(description.image_type, CL_INVALID_IMAGE_DESCRIPTOR)), texelBytes(texelBytes),
      bounds(boundsOf(type, description)) {
  const Extent extent = slicedExtent(type, extentOf(bounds));
  const size_t givenSlice = type.hasSlices() ? description.image_slice_pitch : 0;
  pitch = completePitch(extent, {description.image_row_pitch, givenSlice}, pitchCode);
  check(pitch.row % texelBytes == 0 && pitch.slice % pitch.row == 0, pitchCode);
  bytes = checkedProduct(pitch.slice, extent.slices, pitchCode);
  if (!type.hasSlices())
    pitch.slice = 0;
}

Box ImageShape::boxAt(const void *start, const Triple &region, Pitch given) const {
  const Extent extent = extentOf(region);
  if (hasLayersForRows(type))
    given = {completePitch(slicedExtent(type, extent), given).slice, 0};
  return Box::at(start, extent, completePitch(extent, given));
}

Box ImageShape::boxAt(const void *start) const { return boxAt(start, bounds, pitch); }

} // namespace crosslane::opencl
