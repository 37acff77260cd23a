# What find_package(hip) loads. Sources with kernels need hipcc as CMAKE_CXX_COMPILER.
get_filename_component(HIP_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(HIP_INCLUDE_DIRS "${HIP_PATH}/include")
set(HIP_HIPCC_EXECUTABLE "${HIP_PATH}/bin/hipcc")
set(HIP_LIBRARIES hip::host)

foreach(hip_target hip::host hip::device hip::amdhip64)
  if(NOT TARGET ${hip_target})
    add_library(${hip_target} INTERFACE IMPORTED)
    set_target_properties(${hip_target} PROPERTIES
                          INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__=1
                          INTERFACE_INCLUDE_DIRECTORIES "${HIP_INCLUDE_DIRS}"
                          INTERFACE_LINK_LIBRARIES "${HIP_PATH}/lib64/libamdhip64.so")
  endif()
endforeach()
