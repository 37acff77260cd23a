crosslane_library(crosslane_frontend STATIC cuda cuda/device cuda/host device opencl opencl/builtins)
target_link_libraries(crosslane_frontend PUBLIC crosslane_ir)
# opencl/OpenClDialect.cpp says why.
target_link_options(crosslane_frontend INTERFACE
  -Wl,--wrap=_ZN5clang4Sema28checkCommonAttributeFeaturesEPKNS_4DeclERKNS_10ParsedAttrEb)
target_precompile_headers(crosslane_frontend REUSE_FROM crosslane_ir)

# Clang's own headers (stddef.h, immintrin.h, omp.h) ship in the prefix.
set(clang_headers ${CROSSLANE_PREFIX}/lib/crosslane/clang/include)
add_custom_command(OUTPUT ${clang_headers}/stddef.h VERBATIM
                   COMMAND ${CMAKE_COMMAND} -E copy_directory
                           ${LLVM_LIBRARY_DIR}/clang/22/include ${clang_headers}
                   DEPENDS ${LLVM_LIBRARY_DIR}/clang/22/include/stddef.h)
add_custom_target(clang_headers ALL DEPENDS ${clang_headers}/stddef.h)
add_dependencies(crosslane_frontend clang_headers opencl-builtins)
