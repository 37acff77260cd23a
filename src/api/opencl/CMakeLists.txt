crosslane_library(crosslane-opencl SHARED base platform programs kernels commands memory)
target_link_libraries(crosslane-opencl PRIVATE crosslane-core crosslane_container
                      crosslane_support)
# The loader's functions have the same names as ours, so ours bind within the library. Callbacks
# run on threads that outlive any dlclose.
target_link_options(crosslane-opencl PRIVATE -Wl,-z,defs,-z,nodelete,-Bsymbolic-functions
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_compile_definitions(crosslane-opencl PRIVATE CROSSLANE_VERSION="${PROJECT_VERSION}")
crosslane_precompile(crosslane-opencl)
