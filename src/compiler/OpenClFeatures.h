// What our OpenCL supports: the one list, which the compiler obeys and the device reports.
#pragma once

#include <cstdint>
#include <string_view>

namespace crosslane {

/// Packed as the API's `cl_version` is.
constexpr uint32_t openClVersion(uint32_t major, uint32_t minor, uint32_t patch = 0) {
  return (major << 22) | (minor << 12) | patch;
}

struct OpenClFeature {
  std::string_view name;
  uint32_t version = openClVersion(1, 0);
};

constexpr OpenClFeature openClLanguageVersions[] = {
    {"OpenCL C", openClVersion(1, 0)},
    {"OpenCL C", openClVersion(1, 1)},
    {"OpenCL C", openClVersion(1, 2)},
    {"OpenCL C", openClVersion(3, 0)},
};

/// Of C++ for OpenCL.
constexpr uint32_t openClCxxVersion = openClVersion(1, 0);

/// Each is also a macro in kernels.
constexpr OpenClFeature openClLanguageExtensions[] = {
    {"cl_khr_byte_addressable_store"},
    {"cl_khr_global_int32_base_atomics"},
    {"cl_khr_global_int32_extended_atomics"},
    {"cl_khr_local_int32_base_atomics"},
    {"cl_khr_local_int32_extended_atomics"},
    {"cl_khr_int64_base_atomics"},
    {"cl_khr_int64_extended_atomics"},
    {"cl_khr_fp16"},
    {"cl_khr_fp64"},
    {"cl_khr_extended_bit_ops"},
    {"cl_khr_integer_dot_product", openClVersion(2, 0)},
    {"cl_khr_3d_image_writes"},
    {"cl_khr_depth_images"},
    {"cl_khr_subgroups"},
    {"cl_khr_subgroup_extended_types"},
    {"cl_khr_subgroup_non_uniform_vote"},
    {"cl_khr_subgroup_ballot"},
    {"cl_khr_subgroup_non_uniform_arithmetic"},
    {"cl_khr_subgroup_shuffle"},
    {"cl_khr_subgroup_shuffle_relative"},
    {"cl_khr_subgroup_clustered_reduce"},
    {"cl_khr_subgroup_rotate"},
    {"cl_ext_float_atomics"},
    {"cl_ext_atomic_counters_32"},
    {"cl_ext_atomic_counters_64"},
};

/// These change only the API.
constexpr OpenClFeature openClApiExtensions[] = {
    {"cl_khr_icd"},
    {"cl_khr_create_command_queue"},
    {"cl_khr_extended_versioning"},
    {"cl_khr_suggested_local_work_size"},
    {"cl_khr_image2d_from_buffer"},
    {"cl_ext_cxx_for_opencl"},
};

/// The optional parts of OpenCL C 3.0.
constexpr OpenClFeature openClLanguageFeatures[] = {
    {"__opencl_c_3d_image_writes", openClVersion(3, 0)},
    {"__opencl_c_atomic_order_acq_rel", openClVersion(3, 0)},
    {"__opencl_c_atomic_order_seq_cst", openClVersion(3, 0)},
    {"__opencl_c_atomic_scope_all_devices", openClVersion(3, 0)},
    {"__opencl_c_atomic_scope_device", openClVersion(3, 0)},
    {"__opencl_c_ext_fp32_global_atomic_add", openClVersion(3, 0)},
    {"__opencl_c_ext_fp32_global_atomic_min_max", openClVersion(3, 0)},
    {"__opencl_c_ext_fp32_local_atomic_add", openClVersion(3, 0)},
    {"__opencl_c_ext_fp32_local_atomic_min_max", openClVersion(3, 0)},
    {"__opencl_c_ext_fp64_global_atomic_add", openClVersion(3, 0)},
    {"__opencl_c_ext_fp64_global_atomic_min_max", openClVersion(3, 0)},
    {"__opencl_c_ext_fp64_local_atomic_add", openClVersion(3, 0)},
    {"__opencl_c_ext_fp64_local_atomic_min_max", openClVersion(3, 0)},
    {"__opencl_c_fp64", openClVersion(3, 0)},
    {"__opencl_c_generic_address_space", openClVersion(3, 0)},
    {"__opencl_c_images", openClVersion(3, 0)},
    {"__opencl_c_int64", openClVersion(3, 0)},
    {"__opencl_c_integer_dot_product_input_4x8bit", openClVersion(3, 0)},
    {"__opencl_c_integer_dot_product_input_4x8bit_packed", openClVersion(3, 0)},
    {"__opencl_c_program_scope_global_variables", openClVersion(3, 0)},
    {"__opencl_c_read_write_images", openClVersion(3, 0)},
    {"__opencl_c_subgroups", openClVersion(3, 0)},
    {"__opencl_c_work_group_collective_functions", openClVersion(3, 0)},
};

} // namespace crosslane
