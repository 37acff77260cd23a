#pragma once

#include "api/opencl/memory/ImageShape.h"
#include "sampling/Image.h"

namespace crosslane::opencl {

/// Refuses what OpenCL does not define with CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, and what an image
/// of the type cannot have with CL_IMAGE_FORMAT_NOT_SUPPORTED.
ImageFormat toImageFormat(const cl_image_format &format, const ImageType &image);

cl_image_format toApiFormat(ImageFormat format);

bool kernelsCanWrite(ImageFormat format);

/// Whether an image of the first format may be made from one of the second.
bool canView(ImageFormat view, ImageFormat original);

} // namespace crosslane::opencl
