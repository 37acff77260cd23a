// What each kind of parameter accepts.
#include "api/opencl/kernels/KernelObject.h"
#include "api/opencl/memory/Image.h"
#include "api/opencl/memory/ImageFormats.h"
#include "api/opencl/memory/Sampler.h"

#include <cstring>

namespace crosslane::opencl {
namespace {

/// What clSetKernelArg was given.
struct Given {
  size_t size;
  const void *value;

  /// Null if there is no value. The value need not be aligned.
  template <typename Handle> [[nodiscard]] Handle handle() const {
    check(size == sizeof(void *), CL_INVALID_ARG_SIZE);
    Handle named = nullptr;
    if (value)
      std::memcpy(&named, value, size);
    return named;
  }
};

struct DeclaredImage {
  std::string_view name;
  cl_mem_object_type type;
  bool isDepth = false;
};

constexpr DeclaredImage declaredImages[] = {
    {"image1d_t", CL_MEM_OBJECT_IMAGE1D},
    {"image1d_buffer_t", CL_MEM_OBJECT_IMAGE1D_BUFFER},
    {"image1d_array_t", CL_MEM_OBJECT_IMAGE1D_ARRAY},
    {"image2d_t", CL_MEM_OBJECT_IMAGE2D},
    {"image2d_array_t", CL_MEM_OBJECT_IMAGE2D_ARRAY},
    {"image2d_depth_t", CL_MEM_OBJECT_IMAGE2D, true},
    {"image2d_array_depth_t", CL_MEM_OBJECT_IMAGE2D_ARRAY, true},
    {"image3d_t", CL_MEM_OBJECT_IMAGE3D},
};

/// The buffer that stands for one of these holds its value.
constexpr std::pair<std::string_view, size_t> counterTypes[] = {
    {"counter32_t", sizeof(cl_uint)},
    {"counter64_t", sizeof(cl_ulong)},
};

/// 0 for a parameter that is no counter.
size_t counterBytes(const ArgumentSignature &parameter) {
  for (const auto &[name, bytes] : counterTypes)
    if (name == parameter.typeName)
      return bytes;
  return 0;
}

void setBuffer(KernelObject &kernel, cl_uint index, const Given &given) {
  const size_t neededBytes = counterBytes(kernel.parameter(index));
  const auto handle = given.handle<cl_mem>();
  if (!handle && neededBytes == 0)
    return kernel.setBytes(index, &handle);
  MemoryObject &buffer = operand<MemoryObject>(kernel, handle);
  check(buffer.type() == CL_MEM_OBJECT_BUFFER && buffer.size() >= neededBytes,
        CL_INVALID_MEM_OBJECT);
  kernel.setMemory(index, buffer);
}

bool hasTypeOf(const ArgumentSignature &parameter, const Image &image) {
  for (const DeclaredImage &declared : declaredImages)
    if (declared.name == parameter.typeName)
      return image.type() == declared.type &&
             (!declared.isDepth || image.format().order == ChannelOrder::Depth);
  return true;
}

void setImage(KernelObject &kernel, cl_uint index, const Given &given) {
  const ArgumentSignature &parameter = kernel.parameter(index);
  Image &image = operand<Image>(kernel, given.handle<cl_mem>());
  check(hasTypeOf(parameter, image), CL_INVALID_MEM_OBJECT);
  if (hasQualifier(parameter, "read"))
    check(!(image.flags() & CL_MEM_WRITE_ONLY), CL_INVALID_ARG_VALUE);
  if (hasQualifier(parameter, "write"))
    check(!(image.flags() & CL_MEM_READ_ONLY) && kernelsCanWrite(image.format()),
          CL_INVALID_ARG_VALUE);
  kernel.setMemory(index, image);
}

void setSampler(KernelObject &kernel, cl_uint index, const Given &given) {
  const Sampler &sampler = Sampler::from(given.handle<cl_sampler>());
  sampler.checkContext(kernel.context());
  const uint64_t bits = sampler.bits();
  kernel.setBytes(index, &bits);
}

void setLocal(KernelObject &kernel, cl_uint index, const Given &given) {
  check(given.value == nullptr, CL_INVALID_ARG_VALUE);
  check(given.size != 0, CL_INVALID_ARG_SIZE);
  kernel.setLocal(index, given.size);
}

void setValue(KernelObject &kernel, cl_uint index, const Given &given) {
  check(given.value != nullptr, CL_INVALID_ARG_VALUE);
  check(given.size == kernel.parameter(index).size, CL_INVALID_ARG_SIZE);
  kernel.setBytes(index, given.value);
}

void setArgument(KernelObject &kernel, cl_uint index, const Given &given) {
  switch (kernel.parameter(index).kind) {
  case ArgumentKind::Buffer:
    return setBuffer(kernel, index, given);
  case ArgumentKind::Image:
    return setImage(kernel, index, given);
  case ArgumentKind::Sampler:
    return setSampler(kernel, index, given);
  case ArgumentKind::LocalPointer:
    return setLocal(kernel, index, given);
  case ArgumentKind::Value:
  case ArgumentKind::SpecialisationConstant:
    return setValue(kernel, index, given);
  }
}

} // namespace
} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
  return boundary([&] { setArgument(KernelObject::from(kernel), index, {size, value}); });
}

// Kernels reach all shared memory, and on a CPU all of the host's, so no pointer is looked up.
cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *pointer) {
  return boundary([&] {
    KernelObject &target = KernelObject::from(kernel);
    check(target.parameter(index).kind == crosslane::ArgumentKind::Buffer, CL_INVALID_ARG_VALUE);
    target.setBytes(index, &pointer);
  });
}

// For the same reason there is nothing to prepare for what a kernel says that it will use.
cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size,
                           const void *value) {
  return boundary([&] {
    KernelObject::from(kernel);
    check(value || size == 0);
    check((name == CL_KERNEL_EXEC_INFO_SVM_PTRS && size % sizeof(void *) == 0) ||
          (name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM && size == sizeof(cl_bool)));
  });
}
