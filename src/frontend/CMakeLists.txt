crosslane_library(crosslane_frontend STATIC cuda cuda/device cuda/host device metal mncl opencl
                  opencl/builtins tensix)
target_link_libraries(crosslane_frontend PUBLIC crosslane_ir crosslane_mncore_backend)
file(STRINGS SemaHooks.h hooks REGEX "^#define SYMBOL_")
list(TRANSFORM hooks REPLACE ".*\"(.*)\"" "-Wl,--wrap=\\1")
target_link_options(crosslane_frontend INTERFACE ${hooks})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS SemaHooks.h)
target_precompile_headers(crosslane_frontend REUSE_FROM crosslane_ir)

# Clang's own headers (stddef.h, immintrin.h, omp.h) ship in the prefix.
set(clang_headers ${CROSSLANE_PREFIX}/lib/crosslane/clang/include)
add_custom_command(OUTPUT ${clang_headers}/stddef.h VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E copy_directory
                           ${LLVM_LIBRARY_DIR}/clang/22/include ${clang_headers}
                   DEPENDS ${LLVM_LIBRARY_DIR}/clang/22/include/stddef.h)
add_custom_target(clang_headers ALL DEPENDS ${clang_headers}/stddef.h)

set(metal_headers ${CROSSLANE_PREFIX}/lib/crosslane/metal/include)
crosslane_stage(sdk_metal_shader ${PROJECT_SOURCE_DIR}/sdk/metal/shader ${metal_headers})
foreach(part stdlib array assert atomic common compute geometric integer limits logging math matrix
        numeric pack packed_vector quadgroup relational simdgroup simdgroup_matrix texture
        type_traits types uniform utility)
  file(CONFIGURE OUTPUT ${metal_headers}/metal_${part} CONTENT "#include <crosslane/library.h>\n")
endforeach()
foreach(header metal_tensor metal_raytracing metal_graphics metal_mesh metal_imageblocks
        MetalPerformancePrimitives/MetalPerformancePrimitives.h)
  file(CONFIGURE OUTPUT ${metal_headers}/${header} CONTENT "#error Crosslane does not support <${header}>\n")
endforeach()

crosslane_stage(sdk_mncl_device ${PROJECT_SOURCE_DIR}/sdk/mncl/device
                ${CROSSLANE_PREFIX}/lib/crosslane/mncl/include)

add_dependencies(crosslane_frontend clang_headers opencl-builtins sdk_metal_shader sdk_mncl_device)
