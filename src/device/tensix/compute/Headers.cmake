# Every compute kernel gets <crosslane/compute/all.h> from its prelude, so most of the vendor's
# include paths only have to exist.
function(tensix_compute_headers content)
  foreach(name ${ARGN})
    foreach(folder compute_kernel_api api/compute)
      set(header ${folder}/${name}.h)
      file(CONFIGURE OUTPUT ${kernel_headers}/${header} CONTENT "${content}\n" @ONLY)
    endforeach()
  endforeach()
endfunction()

set(everything "#include <crosslane/compute/all.h>")
set(unary activations addcmul binop_with_scalar bitwise_and bitwise_not bitwise_or bitwise_xor cbrt
    ceil clamp comp eltwise_unary elu erf_erfc erfinv exp fill floor fmod gelu hardtanh identity
    isinf_isnan left_shift log1p logical_not_noti negative prelu rdiv recip relu remainder
    reverseops right_shift rounding rpow rsqrt rsub selu sfpu_split_includes softplus sqrt threshold
    trigonometry typecast where)
list(TRANSFORM unary PREPEND eltwise_unary/)
tensix_compute_headers(${everything} ${unary} add_int_sfpu bcast binary_bitwise_sfpu binary_comp
  binary_max_min binary_shift blank cb_api common common_globals compute_kernel_api
  compute_kernel_hw_startup copy_dest_values eltwise_binary eltwise_binary_sfpu gcd layernorm lcm
  mask matmul mul_int_sfpu pack pack_untilize reconfig_data_format reg_api softmax sub_int_sfpu
  tile_move_copy tilize transpose_wh transpose_wh_dest unpack untilize xlogy)
foreach(header compute_kernel_api ckernel ckernel_defs sfpi)
  file(CONFIGURE OUTPUT ${kernel_headers}/${header}.h CONTENT "${everything}\n")
endforeach()

# A kernel may define REDUCE_OP and REDUCE_DIM just before it includes this one.
tensix_compute_headers("#include <crosslane/compute/reduce.h>" reduce)

tensix_compute_headers("#error Crosslane does not support @header@" cumsum div_int32_floor
  div_int32_sfpu eltwise_unary/dropout eltwise_unary/hardmish eltwise_unary/i0 eltwise_unary/i1
  eltwise_unary/rand eltwise_unary/sfpu_int_sum ema experimental/mul_reduce_scalar fmod_int32
  logsigmoid quantization reduce_custom remainder_int32 reshuffle welford)

# A loop over a tile is vectorised only if all of the math library's function is inlined into it.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/SfpuFunctions.cpp PROPERTIES
  COMPILE_OPTIONS "-mllvm;-inline-threshold=2000;-Wno-bitwise-instead-of-logical")
