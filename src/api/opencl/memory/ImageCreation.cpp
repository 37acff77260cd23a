#include "api/opencl/memory/Flags.h"
#include "api/opencl/memory/Image.h"
#include "api/opencl/memory/ImageFormats.h"
#include "api/opencl/platform/Limits.h"

using namespace crosslane;
using namespace crosslane::opencl;

namespace {

/// What a call asks for, once its flags and format have been checked.
struct Blueprint {
  MemoryObject::Origin origin;
  ImageFormat format;
  cl_image_desc description;
};

/// What ImageDescriptor asks of an image's first byte.
size_t leastAlignment(const ImageShape &shape) {
  return std::min(shape.texelBytes, sizeof(uint32_t));
}

Ref<Image> ownImage(const Blueprint &plan, void *host, cl_int pitchCode) {
  const cl_image_desc &description = plan.description;
  const ImageShape shape(description, bytesPerTexel(plan.format), pitchCode);
  const bool hasPitches = description.image_row_pitch != 0 ||
                          (shape.type.hasSlices() && description.image_slice_pitch != 0);
  check(host != nullptr || !hasPitches, pitchCode);
  Context &context = plan.origin.context;
  if ((plan.origin.flags & CL_MEM_USE_HOST_PTR) != 0 && !isAligned(host, leastAlignment(shape)))
    context.refuse(CL_INVALID_HOST_PTR, "the image's host pointer is not aligned to its elements");
  Storage storage(context, plan.origin.flags, shape.bytes, host, shape.boxAt(host).span());
  return make<Image>(plan.origin, std::move(storage), shape, plan.format);
}

Ref<Image> imageOfBuffer(Blueprint plan, const MemoryObject &buffer) {
  constexpr cl_int misfit = CL_INVALID_IMAGE_FORMAT_DESCRIPTOR;
  const bool isPlane = plan.description.image_type == CL_MEM_OBJECT_IMAGE2D;
  check(isPlane || plan.description.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER,
        CL_INVALID_IMAGE_DESCRIPTOR);
  if (!isPlane)
    plan.description.image_row_pitch = 0;
  const ImageShape shape(plan.description, bytesPerTexel(plan.format), misfit);
  check(isAligned(buffer.data(), leastAlignment(shape)), misfit);
  if (isPlane)
    check(shape.pitch.row % (shape.texelBytes * limits::imagePitchAlignment) == 0 &&
              isAligned(buffer.data(), shape.texelBytes * limits::imageBaseAlignment),
          misfit);
  check(shape.bytes <= buffer.size(), CL_INVALID_IMAGE_SIZE);
  return make<Image>(plan.origin, Storage(buffer.data()), shape, plan.format);
}

Ref<Image> viewOfImage(const Blueprint &plan, const Image &original) {
  const cl_image_desc &description = plan.description;
  const ImageShape &shape = original.shape();
  check(description.image_type == CL_MEM_OBJECT_IMAGE2D &&
            original.type() == CL_MEM_OBJECT_IMAGE2D &&
            Triple{description.image_width, description.image_height, 1} == shape.bounds &&
            (description.image_row_pitch == 0 || description.image_row_pitch == shape.pitch.row),
        CL_INVALID_IMAGE_DESCRIPTOR);
  check(canView(plan.format, original.format()), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  return make<Image>(plan.origin, Storage(original.data()), shape, plan.format);
}

/// The object whose storage the image is to share, or null.
MemoryObject *parentOf(const cl_image_desc &description, const Context &context) {
  if (!description.mem_object && description.image_type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
    return nullptr;
  MemoryObject &parent = MemoryObject::from(description.mem_object, CL_INVALID_IMAGE_DESCRIPTOR);
  parent.checkContext(context);
  return &parent;
}

cl_mem createImage(cl_context contextHandle, const cl_mem_properties *properties,
                   cl_mem_flags flags, const cl_image_format *givenFormat,
                   const cl_image_desc *description, void *host, cl_int pitchCode) {
  Context &context = Context::from(contextHandle);
  const bool hasProperties = checkProperties(properties);
  checkFlags(flags);
  check(givenFormat != nullptr, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  check(description && description->num_mip_levels == 0 && description->num_samples == 0,
        CL_INVALID_IMAGE_DESCRIPTOR);
  const ImageFormat format =
      toImageFormat(*givenFormat, imageType(description->image_type, CL_INVALID_IMAGE_DESCRIPTOR));
  MemoryObject *parent = parentOf(*description, context);
  const cl_mem_flags allFlags = parent ? inheritFlags(flags, parent->flags()) : flags;
  checkHostPointer(flags, host);
  check((allFlags & CL_MEM_WRITE_ONLY) == 0 || kernelsCanWrite(format),
        CL_IMAGE_FORMAT_NOT_SUPPORTED);

  const Blueprint plan{{context, allFlags, hasProperties, parent}, format, *description};
  if (!parent)
    return publish(ownImage(plan, host, pitchCode));
  return publish(parent->isBuffer() ? imageOfBuffer(plan, *parent)
                                    : viewOfImage(plan, Image::from(parent->handle())));
}

} // namespace

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties,
                                   cl_mem_flags flags, const cl_image_format *format,
                                   const cl_image_desc *description, void *host, cl_int *code) {
  return boundary(code, [&] {
    return createImage(context, properties, flags, format, description, host,
                       CL_INVALID_IMAGE_DESCRIPTOR);
  });
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                     const cl_image_desc *description, void *host, cl_int *code) {
  return boundary(code, [&] {
    return createImage(context, nullptr, flags, format, description, host,
                       CL_INVALID_IMAGE_DESCRIPTOR);
  });
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t rowPitch, void *host, cl_int *code) {
  return boundary(code, [&] {
    const cl_image_desc description{.image_type = CL_MEM_OBJECT_IMAGE2D,
                                    .image_width = width,
                                    .image_height = height,
                                    .image_row_pitch = rowPitch};
    return createImage(context, nullptr, flags, format, &description, host, CL_INVALID_IMAGE_SIZE);
  });
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                       size_t width, size_t height, size_t depth, size_t rowPitch,
                       size_t slicePitch, void *host, cl_int *code) {
  return boundary(code, [&] {
    // This call, unlike clCreateImage, takes a depth of 1 to be as bad as one of 0.
    const cl_image_desc description{.image_type = CL_MEM_OBJECT_IMAGE3D,
                                    .image_width = width,
                                    .image_height = height,
                                    .image_depth = depth > 1 ? depth : 0,
                                    .image_row_pitch = rowPitch,
                                    .image_slice_pitch = slicePitch};
    return createImage(context, nullptr, flags, format, &description, host, CL_INVALID_IMAGE_SIZE);
  });
}
