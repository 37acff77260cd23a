# The SDK's headers as programs name them, without waiting for them to be staged.
set(sdk_view ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${sdk_view}/crosslane)
foreach(folder hip crosslane/host crosslane/device)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk/${name} ${sdk_view}/${folder} SYMBOLIC)
endforeach()
add_library(crosslane_cuda_headers INTERFACE)
target_include_directories(crosslane_cuda_headers SYSTEM INTERFACE ${PROJECT_SOURCE_DIR}/sdk/cuda
                           ${sdk_view})

crosslane_library(crosslane_cuda_objects OBJECT graphs)
crosslane_precompile(crosslane_cuda_objects)
target_link_libraries(crosslane_cuda_objects PUBLIC crosslane_cuda_headers crosslane-core
                      crosslane_container)

set(lib64 ${CROSSLANE_TOOLKIT}/lib64)
function(cuda_runtime_library name)
  add_library(${name} SHARED)
  target_link_libraries(${name} PRIVATE crosslane_cuda_objects)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${lib64}
                        INSTALL_RPATH "$ORIGIN;$ORIGIN/../../..")
  target_link_options(${name} PRIVATE -Wl,-z,defs,-z,nodelete,-Bsymbolic-functions
                      -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endfunction()

# One library serves both APIs, so they share their state. Programs record its own name, and so
# never pick up a vendor's runtime in its place.
cuda_runtime_library(crosslane-cuda)

# `stubs` is on the linker's default path. lib64 cannot be, or CMake would set no rpath for it.
file(MAKE_DIRECTORY ${lib64}/stubs)
function(crosslane_library_names target)
  foreach(name ${ARGN})
    file(CREATE_LINK lib${target}.so ${CROSSLANE_TOOLKIT}/lib64/${name} SYMBOLIC)
    # Not a link, from which the library's own search path would lead nowhere.
    if(name MATCHES "so$")
      file(CONFIGURE OUTPUT ${CROSSLANE_TOOLKIT}/lib64/stubs/${name} CONTENT "INPUT(../lib${target}.so)\n")
    endif()
  endforeach()
endfunction()
# NVTX, ROCTx and NVML are all in their headers, but builds name their libraries.
crosslane_library_names(crosslane-cuda libcudart.so libamdhip64.so libnvToolsExt.so libroctx64.so
                        libnvidia-ml.so)

# Who links libcudart_static.a sets no rpath, and no archive can know where a relocatable prefix
# is. So it is a linker script that names the library beside it. Having no soname, that library is
# recorded by its full path; being an ELF filter, it hands every symbol on to the real one.
cuda_runtime_library(crosslane-cuda-filter)
set_target_properties(crosslane-cuda-filter PROPERTIES NO_SONAME ON)
target_link_options(crosslane-cuda-filter PRIVATE -Wl,--filter=libcrosslane-cuda.so)
file(CONFIGURE OUTPUT ${lib64}/libcudart_static.a CONTENT "INPUT(libcrosslane-cuda-filter.so)\n")

# CMake always links it. It is empty, as what kernels call is in headers.
file(CONFIGURE OUTPUT ${lib64}/libcudadevrt.a CONTENT "!<arch>\n")

# Puts a library in the toolkit, under the vendors' names too. It exports what matches the pattern.
function(crosslane_vendor_library target pattern)
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${target}.map)
  file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: ${pattern}; local: *; };\n")
  set_target_properties(${target} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CROSSLANE_TOOLKIT}/lib64
                        INSTALL_RPATH "$ORIGIN;$ORIGIN/../../.." LINKER_LANGUAGE CXX)
  target_link_options(${target} PRIVATE -Wl,-z,defs,-z,nodelete,-Bsymbolic-functions
                      -Wl,--version-script=${exports})
  crosslane_library_names(${target} ${ARGN})
endfunction()

include(Cccl.cmake)
include(MissingHeaders.cmake)
