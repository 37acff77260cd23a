#include "api/opencl/base/Info.h"
#include "api/opencl/platform/DeviceObject.h"
#include "api/opencl/platform/DeviceType.h"
#include "api/opencl/platform/Features.h"
#include "api/opencl/platform/Limits.h"
#include "api/opencl/platform/Platform.h"

namespace crosslane::opencl {
namespace {

using Text = std::string_view;

template <typename Value, auto Member> constexpr auto trait(cl_uint name) {
  return row<Value>(name,
                    [](const DeviceObject &device) -> auto & { return device.traits().*Member; });
}

template <typename Value, Value OnCpu, Value OnGpu> constexpr auto byKind(cl_uint name) {
  return row<Value>(name,
                    [](const DeviceObject &device) { return device.traits().gpu ? OnGpu : OnCpu; });
}

template <typename Element> constexpr auto nativeWidth(cl_uint name) {
  return row<cl_uint>(name, [](const DeviceObject &device) {
    return std::max<size_t>(device.traits().vectorBytes / sizeof(Element), 1);
  });
}

constexpr auto emptyText(cl_uint name) {
  return row<Text>(name, [](auto &) { return ""; });
}

constexpr auto emptyList(cl_uint name) {
  return row<NameVersions>(name, [](auto &) { return NameVersions(); });
}

std::array<size_t, 3> maxGroupSizes(const DeviceObject &device) {
  const auto [x, y, z] = device.traits().maxBlock;
  return {x, y, z};
}

size_t maxSubGroups(const DeviceObject &device) {
  return device.traits().maxBlockThreads / limits::subGroupSize;
}

size_t printBufferBytes(const DeviceObject &device) {
  return device.runtime().limit(Limit::PrintBufferBytes);
}

constexpr cl_device_fp_config halfArithmetic =
    CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
constexpr cl_device_fp_config doubleArithmetic =
    halfArithmetic | CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF;
constexpr cl_device_fp_config singleArithmetic =
    doubleArithmetic | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;

constexpr cl_device_atomic_capabilities atomics =
    CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_ORDER_ACQ_REL |
    CL_DEVICE_ATOMIC_ORDER_SEQ_CST | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
    CL_DEVICE_ATOMIC_SCOPE_DEVICE | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
constexpr cl_device_atomic_capabilities fences = atomics | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM;

/// cl_ext_float_atomics, which is newer than the headers that we build with.
constexpr cl_device_info singleAtomicsQuery = 0x4231;
constexpr cl_device_info doubleAtomicsQuery = 0x4232;
constexpr cl_device_info halfAtomicsQuery = 0x4233;
/// Loads and stores, addition, and minimum and maximum: in global memory, and in local.
constexpr cl_bitfield floatAtomics = 0b111 | (0b111 << 16);

constexpr cl_device_integer_dot_product_capabilities_khr dotProducts =
    CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR |
    CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR;

constexpr auto unaccelerated(cl_uint name) {
  using Properties = cl_device_integer_dot_product_acceleration_properties_khr;
  return row<Properties>(name, [](auto &) { return Properties{}; });
}

constexpr cl_device_svm_capabilities sharedBuffers =
    CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER;
constexpr cl_device_svm_capabilities sharedSystem =
    CL_DEVICE_SVM_FINE_GRAIN_SYSTEM | CL_DEVICE_SVM_ATOMICS;

constexpr InfoRow<DeviceObject> deviceInfo[] = {
    // What it is.
    row<cl_device_type>(CL_DEVICE_TYPE, [](auto &) { return presentedType(); }),
    trait<Text, &DeviceTraits::name>(CL_DEVICE_NAME),
    row<Text>(CL_DEVICE_VENDOR, [](auto &) { return Platform::name; }),
    fixed<cl_uint, 0>(CL_DEVICE_VENDOR_ID),
    row<cl_platform_id>(CL_DEVICE_PLATFORM, [](auto &) { return Platform::instance().handle(); }),
    row<Text>(CL_DEVICE_PROFILE, [](auto &) { return Platform::profile; }),
    row<Text>(CL_DEVICE_VERSION, [](auto &) { return Platform::version; }),
    fixed<cl_version, Platform::numericVersion>(CL_DEVICE_NUMERIC_VERSION),
    row<Text>(CL_DRIVER_VERSION, [](auto &) { return CROSSLANE_VERSION; }),
    // The answer must be a date, and Khronos has certified no release.
    row<Text>(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED, [](auto &) { return "v0000-01-01-00"; }),
    row<std::string>(CL_DEVICE_EXTENSIONS, [](auto &) { return extensionNames(); }),
    row<NameVersions>(CL_DEVICE_EXTENSIONS_WITH_VERSION,
                      [](auto &) { return extensionVersions(); }),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_AVAILABLE),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_ENDIAN_LITTLE),
    fixed<cl_uint, 8 * sizeof(void *)>(CL_DEVICE_ADDRESS_BITS),
    trait<cl_uint, &DeviceTraits::cores>(CL_DEVICE_MAX_COMPUTE_UNITS),
    trait<cl_uint, &DeviceTraits::coreMegahertz>(CL_DEVICE_MAX_CLOCK_FREQUENCY),

    // Languages. Later versions than 1.2 can be named here only with all of 2.0's features.
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_COMPILER_AVAILABLE),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_LINKER_AVAILABLE),
    row<Text>(CL_DEVICE_OPENCL_C_VERSION, [](auto &) { return "OpenCL C 1.2 Crosslane"; }),
    fixed<cl_version, openClVersion(1, 2)>(CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR),
    row<NameVersions>(CL_DEVICE_OPENCL_C_ALL_VERSIONS,
                      [](auto &) { return nameVersionsOf(openClLanguageVersions); }),
    row<NameVersions>(CL_DEVICE_OPENCL_C_FEATURES,
                      [](auto &) { return nameVersionsOf(openClLanguageFeatures); }),
    fixed<cl_version, openClCxxVersion>(CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT),
    row<size_t, printBufferBytes>(CL_DEVICE_PRINTF_BUFFER_SIZE),

    // Work-groups.
    fixed<cl_uint, 3>(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS),
    row<std::array<size_t, 3>, maxGroupSizes>(CL_DEVICE_MAX_WORK_ITEM_SIZES),
    trait<size_t, &DeviceTraits::maxBlockThreads>(CL_DEVICE_MAX_WORK_GROUP_SIZE),
    fixed<size_t, limits::subGroupSize>(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT),
    row<cl_uint, maxSubGroups>(CL_DEVICE_MAX_NUM_SUB_GROUPS),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS),

    // Arithmetic. A vector holds many work-items, so each of them is best written with scalars.
    fixed<cl_uint, 1>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR),
    fixed<cl_uint, 1>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT),
    fixed<cl_uint, 1>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT),
    fixed<cl_uint, 1>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG),
    fixed<cl_uint, 1>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF),
    fixed<cl_uint, 1>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT),
    fixed<cl_uint, 1>(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE),
    nativeWidth<cl_char>(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR),
    nativeWidth<cl_short>(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT),
    nativeWidth<cl_int>(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT),
    nativeWidth<cl_long>(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG),
    nativeWidth<cl_float>(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF), // Computed as floats.
    nativeWidth<cl_float>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT),
    nativeWidth<cl_double>(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE),
    fixed<cl_device_fp_config, halfArithmetic>(CL_DEVICE_HALF_FP_CONFIG),
    fixed<cl_device_fp_config, singleArithmetic>(CL_DEVICE_SINGLE_FP_CONFIG),
    fixed<cl_device_fp_config, doubleArithmetic>(CL_DEVICE_DOUBLE_FP_CONFIG),
    fixed<cl_bitfield, dotProducts>(CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR),
    unaccelerated(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR),
    unaccelerated(CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR),

    // Memory.
    trait<cl_ulong, &DeviceTraits::memoryBytes>(CL_DEVICE_GLOBAL_MEM_SIZE),
    row<cl_ulong, &DeviceObject::maxAllocationBytes>(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
    fixed<cl_device_mem_cache_type, CL_READ_WRITE_CACHE>(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE),
    trait<cl_ulong, &DeviceTraits::cacheBytes>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
    trait<cl_uint, &DeviceTraits::cacheLineBytes>(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE),
    byKind<cl_device_local_mem_type, CL_GLOBAL, CL_LOCAL>(CL_DEVICE_LOCAL_MEM_TYPE),
    row<cl_ulong, &DeviceObject::localMemoryBytes>(CL_DEVICE_LOCAL_MEM_SIZE),
    fixed<cl_uint, 8 * limits::baseAlignment>(CL_DEVICE_MEM_BASE_ADDR_ALIGN),
    fixed<cl_uint, limits::baseAlignment>(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE),
    fixed<cl_bool, CL_FALSE>(CL_DEVICE_ERROR_CORRECTION_SUPPORT),
    trait<cl_bool, &DeviceTraits::sharesHostMemory>(CL_DEVICE_HOST_UNIFIED_MEMORY),
    byKind<cl_device_svm_capabilities, sharedBuffers | sharedSystem, sharedBuffers>(
        CL_DEVICE_SVM_CAPABILITIES),

    // Atomics. An alignment of 0 means the type's own.
    fixed<cl_device_atomic_capabilities, atomics>(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES),
    fixed<cl_device_atomic_capabilities, fences>(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES),
    fixed<cl_uint, 0>(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT),
    fixed<cl_uint, 0>(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT),
    fixed<cl_uint, 0>(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT),
    fixed<cl_bitfield, floatAtomics>(singleAtomicsQuery),
    fixed<cl_bitfield, floatAtomics>(doubleAtomicsQuery),
    fixed<cl_bitfield, 0>(halfAtomicsQuery),

    // What a kernel can count on. All of it is ordinary memory, so more is not refused.
    fixed<size_t, 4096>(CL_DEVICE_MAX_PARAMETER_SIZE),
    fixed<cl_uint, 64>(CL_DEVICE_MAX_CONSTANT_ARGS),
    fixed<cl_ulong, 4 << 20>(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
    fixed<size_t, 1 << 20>(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE),
    fixed<size_t, 1 << 20>(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE),
    fixed<cl_uint, 64>(CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT),
    fixed<cl_uint, 128>(CL_DEVICE_MAX_READ_IMAGE_ARGS),
    fixed<cl_uint, 64>(CL_DEVICE_MAX_WRITE_IMAGE_ARGS),
    fixed<cl_uint, 64>(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS),
    fixed<cl_uint, 32>(CL_DEVICE_MAX_SAMPLERS),

    // Images.
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_IMAGE_SUPPORT),
    fixed<size_t, limits::image2dSide>(CL_DEVICE_IMAGE2D_MAX_WIDTH),
    fixed<size_t, limits::image2dSide>(CL_DEVICE_IMAGE2D_MAX_HEIGHT),
    fixed<size_t, limits::image3dSide>(CL_DEVICE_IMAGE3D_MAX_WIDTH),
    fixed<size_t, limits::image3dSide>(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
    fixed<size_t, limits::image3dSide>(CL_DEVICE_IMAGE3D_MAX_DEPTH),
    fixed<size_t, limits::imageArrayLayers>(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE),
    fixed<size_t, limits::imageBufferPixels>(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE),
    fixed<cl_uint, limits::imagePitchAlignment>(CL_DEVICE_IMAGE_PITCH_ALIGNMENT),
    fixed<cl_uint, limits::imageBaseAlignment>(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT),

    // Queues.
    fixed<cl_command_queue_properties, limits::queueProperties>(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES),
    fixed<cl_device_exec_capabilities, CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL>(
        CL_DEVICE_EXECUTION_CAPABILITIES),
    fixed<size_t, 1>(CL_DEVICE_PROFILING_TIMER_RESOLUTION),
    fixed<cl_bool, CL_TRUE>(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC),

    // It is a root device, which cannot be partitioned.
    fixed<cl_uint, 1>(CL_DEVICE_REFERENCE_COUNT),
    fixed<cl_device_id, nullptr>(CL_DEVICE_PARENT_DEVICE),
    fixed<cl_uint, 0>(CL_DEVICE_PARTITION_MAX_SUB_DEVICES),
    fixed<cl_device_partition_property, 0>(CL_DEVICE_PARTITION_PROPERTIES),
    fixed<cl_device_affinity_domain, 0>(CL_DEVICE_PARTITION_AFFINITY_DOMAIN),
    emptyList(CL_DEVICE_PARTITION_TYPE),

    // What it lacks.
    emptyText(CL_DEVICE_BUILT_IN_KERNELS),
    emptyList(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION),
    emptyText(CL_DEVICE_IL_VERSION),
    emptyList(CL_DEVICE_ILS_WITH_VERSION),
    fixed<cl_bool, CL_FALSE>(CL_DEVICE_PIPE_SUPPORT),
    fixed<cl_uint, 0>(CL_DEVICE_MAX_PIPE_ARGS),
    fixed<cl_uint, 0>(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS),
    fixed<cl_uint, 0>(CL_DEVICE_PIPE_MAX_PACKET_SIZE),
    fixed<cl_device_device_enqueue_capabilities, 0>(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES),
    fixed<cl_command_queue_properties, 0>(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES),
    fixed<cl_uint, 0>(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE),
    fixed<cl_uint, 0>(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE),
    fixed<cl_uint, 0>(CL_DEVICE_MAX_ON_DEVICE_QUEUES),
    fixed<cl_uint, 0>(CL_DEVICE_MAX_ON_DEVICE_EVENTS),
};

} // namespace
} // namespace crosslane::opencl

using namespace crosslane::opencl;

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void *value,
                       size_t *sizeOut) {
  return boundary(
      [&] { answer(deviceInfo, DeviceObject::from(device), name, {size, value, sizeOut}); });
}
