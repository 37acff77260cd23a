# The math libraries are ordinary programs of the runtime API, which our own compiler builds. They
# are HIP, since a CUDA unit would have a say in the compute capability that the device reports.
# Kernels keep the paths that they were compiled by, and those must not name the checkout.
file(RELATIVE_PATH sources_from_here ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/src)
function(math_library name pattern)
  set(target crosslane-${name})
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.hip)
  foreach(source ${sources})
    cmake_path(GET source STEM stem)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}-${stem}.o)
    add_custom_command(
      OUTPUT ${object} DEPENDS ${source} DEPFILE ${object}.d VERBATIM
      COMMAND ${CROSSLANE_TOOLKIT}/bin/hipcc -std=c++20 -O2 -fPIC -Wall -Wno-missing-braces
              -I${sources_from_here} -MD -MF ${object}.d
              -ffile-prefix-map=${PROJECT_SOURCE_DIR}=. -ffile-prefix-map=${PROJECT_BINARY_DIR}=.
              -c ${sources_from_here}/api/libraries/${name}/${stem}.hip -o ${object})
    list(APPEND objects ${object})
  endforeach()
  add_library(${target} SHARED ${objects})
  add_dependencies(${target} crosslane-cli crosslane-compiler clang_headers sdk)
  target_link_libraries(${target} PRIVATE crosslane-cuda)
  list(TRANSFORM ARGN REPLACE "(.+)" "lib\\1.so" OUTPUT_VARIABLE names)
  crosslane_vendor_library(${target} ${pattern} ${names})
endfunction()

math_library(blas "cublas*" cublas cublasLt hipblas hipblaslt)
math_library(sparse "cusparse*" cusparse hipsparse)
math_library(random "curand*" curand hiprand)
math_library(fft "cufft*" cufft hipfft)
# PyCUDA is linked with this one.
file(CREATE_LINK libcrosslane-random.so ${CROSSLANE_TOOLKIT}/lib64/libcurand.so.10 SYMBOLIC)
find_library(OPENBLAS openblas REQUIRED)
target_link_libraries(crosslane-blas PRIVATE ${OPENBLAS})

include(HipNames.cmake)
