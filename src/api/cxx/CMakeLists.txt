crosslane_library(crosslane-cxx SHARED)
crosslane_precompile(crosslane-cxx <fmt/format.h>)
target_include_directories(crosslane-cxx PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(crosslane-cxx PUBLIC CROSSLANE_INSIDE)
target_link_libraries(crosslane-cxx PRIVATE crosslane-core crosslane-mncore crosslane_support
                      crosslane_container)
target_link_options(crosslane-cxx PRIVATE -Wl,-z,defs,-z,nodelete,-Bsymbolic-functions,--exclude-libs,ALL)
set_target_properties(crosslane-cxx PROPERTIES INSTALL_RPATH "$ORIGIN")

crosslane_stage(cxx_header ${PROJECT_SOURCE_DIR}/include ${CROSSLANE_PREFIX}/include)
crosslane_stage(cxx_package ${CMAKE_CURRENT_SOURCE_DIR}/package ${CROSSLANE_PREFIX}/lib)
add_dependencies(crosslane-cxx cxx_header cxx_package)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${CROSSLANE_PREFIX}/lib/cmake/Crosslane/CrosslaneConfigVersion.cmake
                                 COMPATIBILITY AnyNewerVersion)

# So `crosslane run` and `crosslane exec` find it too.
file(MAKE_DIRECTORY ${CROSSLANE_TOOLKIT}/include/crosslane ${CROSSLANE_TOOLKIT}/lib64/cmake
     ${CROSSLANE_TOOLKIT}/lib64/pkgconfig)
file(CREATE_LINK ../../../../../include/crosslane/crosslane.hpp
     ${CROSSLANE_TOOLKIT}/include/crosslane/crosslane.hpp SYMBOLIC)
file(CONFIGURE OUTPUT ${CROSSLANE_TOOLKIT}/lib64/cmake/Crosslane/CrosslaneConfig.cmake @ONLY CONTENT
     "include(\"\${CMAKE_CURRENT_LIST_DIR}/../../../../../cmake/Crosslane/CrosslaneConfig.cmake\")\n")
file(READ package/pkgconfig/crosslane.pc package)
string(REPLACE "}/../..\n" "}/../../../../..\n" package "${package}")
file(CONFIGURE OUTPUT ${CROSSLANE_TOOLKIT}/lib64/pkgconfig/crosslane.pc @ONLY CONTENT "${package}")
