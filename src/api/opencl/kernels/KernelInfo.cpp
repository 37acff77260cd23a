#include "api/opencl/base/Info.h"
#include "api/opencl/kernels/KernelObject.h"
#include "api/opencl/platform/Limits.h"

namespace crosslane::opencl {
namespace {

template <typename Value, auto Member> constexpr auto declared(cl_uint name) {
  return row<Value>(
      name, [](const KernelObject &kernel) -> auto & { return kernel.signature().*Member; });
}

constexpr InfoRow<KernelObject> kernelInfo[] = {
    declared<std::string_view, &KernelSignature::name>(CL_KERNEL_FUNCTION_NAME),
    declared<std::string_view, &KernelSignature::attributes>(CL_KERNEL_ATTRIBUTES),
    row<cl_uint>(CL_KERNEL_NUM_ARGS, [](auto &self) { return self.signature().arguments.size(); }),
    row<cl_uint, &KernelObject::referenceCount>(CL_KERNEL_REFERENCE_COUNT),
    row<cl_context, &KernelObject::contextHandle>(CL_KERNEL_CONTEXT),
    row<cl_program>(CL_KERNEL_PROGRAM, [](auto &self) { return self.program().handle(); }),
};

cl_kernel_arg_address_qualifier addressSpace(const ArgumentSignature &parameter) {
  constexpr std::pair<std::string_view, cl_kernel_arg_address_qualifier> spaces[] = {
      {"global", CL_KERNEL_ARG_ADDRESS_GLOBAL},
      {"constant", CL_KERNEL_ARG_ADDRESS_CONSTANT},
      {"local", CL_KERNEL_ARG_ADDRESS_LOCAL},
  };
  for (const auto &[qualifier, space] : spaces)
    if (hasQualifier(parameter, qualifier))
      return space;
  return CL_KERNEL_ARG_ADDRESS_PRIVATE;
}

cl_kernel_arg_access_qualifier access(const ArgumentSignature &parameter) {
  const bool writes = hasQualifier(parameter, "write");
  if (hasQualifier(parameter, "read"))
    return writes ? CL_KERNEL_ARG_ACCESS_READ_WRITE : CL_KERNEL_ARG_ACCESS_READ_ONLY;
  return writes ? CL_KERNEL_ARG_ACCESS_WRITE_ONLY : CL_KERNEL_ARG_ACCESS_NONE;
}

cl_kernel_arg_type_qualifier typeQualifiers(const ArgumentSignature &parameter) {
  return (hasQualifier(parameter, "const") ? CL_KERNEL_ARG_TYPE_CONST : 0) |
         (hasQualifier(parameter, "restrict") ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
         (hasQualifier(parameter, "volatile") ? CL_KERNEL_ARG_TYPE_VOLATILE : 0);
}

constexpr InfoRow<ArgumentSignature> argumentInfo[] = {
    row<std::string_view, &ArgumentSignature::name>(CL_KERNEL_ARG_NAME),
    row<std::string_view, &ArgumentSignature::typeName>(CL_KERNEL_ARG_TYPE_NAME),
    row<cl_kernel_arg_address_qualifier, addressSpace>(CL_KERNEL_ARG_ADDRESS_QUALIFIER),
    row<cl_kernel_arg_access_qualifier, access>(CL_KERNEL_ARG_ACCESS_QUALIFIER),
    row<cl_kernel_arg_type_qualifier, typeQualifiers>(CL_KERNEL_ARG_TYPE_QUALIFIER),
};

std::array<size_t, 3> requiredGroup(const KernelObject &kernel) {
  const auto [x, y, z] = kernel.signature().requiredBlock;
  return {x, y, z};
}

/// CL_KERNEL_GLOBAL_WORK_SIZE is for built-in kernels alone.
constexpr InfoRow<KernelObject> groupInfo[] = {
    row<size_t, &KernelObject::maxGroupSize>(CL_KERNEL_WORK_GROUP_SIZE),
    row<std::array<size_t, 3>, requiredGroup>(CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
    fixed<size_t, limits::subGroupSize>(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
    row<cl_ulong, &KernelObject::localBytes>(CL_KERNEL_LOCAL_MEM_SIZE),
    declared<cl_ulong, &KernelSignature::privateBytes>(CL_KERNEL_PRIVATE_MEM_SIZE),
};

size_t dimensionsIn(size_t bytes) {
  check(bytes % sizeof(size_t) == 0 && bytes >= sizeof(size_t) && bytes <= 3 * sizeof(size_t));
  return bytes / sizeof(size_t);
}

size_t subGroupsOf(size_t threads) {
  return (threads + limits::subGroupSize - 1) / limits::subGroupSize;
}

struct SubGroupQuery {
  const KernelObject &kernel;
  size_t inputBytes;
  const size_t *input;

  /// Of the work-group that the input describes.
  [[nodiscard]] size_t threads() const {
    check(input != nullptr);
    size_t product = 1;
    for (const size_t side : std::span(input, dimensionsIn(inputBytes)))
      product *= side;
    return product;
  }
};

size_t largestSubGroup(const SubGroupQuery &query) {
  return std::min(query.threads(), limits::subGroupSize);
}

/// The answer has as many dimensions as the caller has room for.
void groupWithSubGroups(const SubGroupQuery &query, const InfoReply &reply) {
  check(query.input && query.inputBytes == sizeof(size_t));
  const size_t count = *query.input;
  std::array<size_t, 3> group{};
  if (count != 0 && count <= query.kernel.maxGroupSize() / limits::subGroupSize)
    group = {count * limits::subGroupSize, 1, 1};
  if (const auto required = requiredGroup(query.kernel); required[0] != 0 && required != group)
    group = {};
  const size_t bytes = reply.out ? std::min(reply.capacity, sizeof group) : sizeof group;
  reply.put(std::span(group).first(dimensionsIn(bytes)));
}

constexpr InfoRow<SubGroupQuery> subGroupInfo[] = {
    row<size_t, largestSubGroup>(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE),
    row<size_t>(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE,
                [](auto &query) { return subGroupsOf(query.threads()); }),
    {CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, groupWithSubGroups},
    row<size_t>(CL_KERNEL_MAX_NUM_SUB_GROUPS,
                [](auto &query) { return subGroupsOf(query.kernel.maxGroupSize()); }),
    fixed<size_t, 0>(CL_KERNEL_COMPILE_NUM_SUB_GROUPS),
};

/// A context has one device, so it need not be named.
const KernelObject &kernelOn(cl_kernel kernel, cl_device_id device) {
  const KernelObject &object = KernelObject::from(kernel);
  if (device)
    DeviceObject::from(device);
  return object;
}

} // namespace
} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clGetKernelInfo(cl_kernel kernel, cl_kernel_info name, size_t size, void *value,
                       size_t *sizeOut) {
  return boundary(
      [&] { answer(kernelInfo, KernelObject::from(kernel), name, {size, value, sizeOut}); });
}

cl_int clGetKernelArgInfo(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name, size_t size,
                          void *value, size_t *sizeOut) {
  return boundary([&] {
    const KernelObject &object = KernelObject::from(kernel);
    const auto &parameter = object.parameter(index);
    check(object.program().describesArguments(), CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
    answer(argumentInfo, parameter, name, {size, value, sizeOut});
  });
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t size, void *value,
                                size_t *sizeOut) {
  return boundary(
      [&] { answer(groupInfo, kernelOn(kernel, device), name, {size, value, sizeOut}); });
}

cl_int clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name,
                               size_t inputBytes, const void *input, size_t size, void *value,
                               size_t *sizeOut) {
  return boundary([&] {
    const SubGroupQuery query{kernelOn(kernel, device), inputBytes,
                              static_cast<const size_t *>(input)};
    answer(subGroupInfo, query, name, {size, value, sizeOut});
  });
}
