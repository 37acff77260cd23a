# The model of Tenstorrent's chips. TT-Metalium's host API, in src/api/tt, adds its sources.
crosslane_library(crosslane-tt SHARED core check compute compute/x86)
crosslane_precompile(crosslane-tt <fmt/format.h>)
target_include_directories(crosslane-tt PUBLIC ${PROJECT_SOURCE_DIR}/sdk/tt/common)
target_link_libraries(crosslane-tt PRIVATE crosslane-core crosslane_compiler_loader
                      crosslane_findings Threads::Threads ${BOOST_CONTEXT_ARCHIVE})
target_link_options(crosslane-tt PRIVATE -Wl,-z,defs,-z,nodelete,-Bsymbolic-functions,--exclude-libs,ALL)
set_target_properties(crosslane-tt PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../../..")

set(kernel_headers ${CROSSLANE_PREFIX}/lib/crosslane/tt/kernel)
crosslane_stage(sdk_tt_kernel ${PROJECT_SOURCE_DIR}/sdk/tt/kernel ${kernel_headers})
crosslane_stage(sdk_tt_common ${PROJECT_SOURCE_DIR}/sdk/tt/common ${kernel_headers})
add_dependencies(crosslane-tt sdk_tt_kernel sdk_tt_common)
include(${CMAKE_CURRENT_SOURCE_DIR}/compute/Headers.cmake)
include(${CMAKE_CURRENT_SOURCE_DIR}/Headers.cmake)
