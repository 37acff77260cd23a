# HIP's libraries are CUDA's under other names. This writes <crosslane/NAME_names.h>, with a macro for
# each name in a header that starts with the prefix, in either case.
function(hip_names name header from to)
  set(path ${PROJECT_SOURCE_DIR}/sdk/cuda/${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -x c++ -E -dD -w -I ${PROJECT_SOURCE_DIR}/sdk/cuda
                          -I ${CMAKE_CURRENT_BINARY_DIR}/../cuda/include ${path}
                  OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(TOUPPER ${from} upper_from)
  string(TOUPPER ${to} upper_to)
  string(REGEX MATCHALL "[ *(](${from}|${upper_from})[A-Za-z0-9_]*" names "${text}")
  list(TRANSFORM names REPLACE "[ *(]" "")
  list(REMOVE_DUPLICATES names)
  list(TRANSFORM names REPLACE "^${from}(.*)" "#define ${to}\\1 ${from}\\1")
  list(TRANSFORM names REPLACE "^${upper_from}(.*)" "#define ${upper_to}\\1 ${upper_from}\\1")
  list(JOIN names "\n" macros)
  file(CONFIGURE OUTPUT ${CROSSLANE_TOOLKIT}/include/crosslane/${name}_names.h
       CONTENT "#pragma once\n#include <${header}>\n${macros}\n")
endfunction()

hip_names(types library_types.h cuda hip)
hip_names(hipblas cublas_v2.h cublas hipblas)
hip_names(hipblaslt cublasLt.h cublas hipblas)
hip_names(hipsparse cusparse.h cusparse hipsparse)
hip_names(hiprand curand.h curand hiprand)
hip_names(hiprand_kernel curand_kernel.h curand hiprand)
hip_names(hipfft cufft.h cufft hipfft)
hip_names(hiprtc nvrtc.h nvrtc hiprtc)

# What find_package loads. Each has one target in the namespace hip, and the same in roc.
foreach(package hipblas hipblaslt hipsparse hiprand hipfft hiprtc hipcub rocthrust)
  set(library "\${HIP_PATH}/lib64/lib${package}.so")
  if(package MATCHES "hipcub|rocthrust")
    set(library "")
  endif()
  configure_file(package-config.cmake.in
                 ${CROSSLANE_TOOLKIT}/lib64/cmake/${package}/${package}-config.cmake @ONLY)
endforeach()
