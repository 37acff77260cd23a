#pragma once

#include "api/opencl/memory/Box.h"

namespace crosslane::opencl {

/// What sets one type of image apart.
struct ImageType {
  cl_mem_object_type name;
  /// The axes that are not an array's layers.
  unsigned dimensions;
  bool isArray;
  /// The most texels along each of those axes.
  size_t longestSide;

  /// Whether it has a slice pitch.
  [[nodiscard]] bool hasSlices() const { return isArray || dimensions == 3; }
};

/// Refuses with `code` what is not a type of image.
const ImageType &imageType(cl_mem_object_type name, cl_int code);

/// Where an image's texels lie. It counts along the axes of a command's `origin`, on which the
/// layers of an array follow its last dimension: those of a 1D array are rows.
struct ImageShape {
  const ImageType &type;
  size_t texelBytes;
  /// 1 along an axis that the type lacks.
  Triple bounds;
  /// As OpenCL reports them: `slice` is between the layers of any array, and 0 without slices.
  Pitch pitch;
  /// With the padding after the last row and slice.
  size_t bytes;

  /// Refuses sides past the limits with CL_INVALID_IMAGE_SIZE, and bad pitches with `pitchCode`.
  ImageShape(const cl_image_desc &description, size_t texelBytes, cl_int pitchCode);

  [[nodiscard]] Extent extentOf(const Triple &region) const {
    return {region[0] * texelBytes, region[1], region[2]};
  }
  /// The box of a region that starts at `start`, in memory with pitches as OpenCL gives them.
  [[nodiscard]] Box boxAt(const void *start, const Triple &region, Pitch given) const;
  /// The whole image.
  [[nodiscard]] Box boxAt(const void *start) const;
};

} // namespace crosslane::opencl
