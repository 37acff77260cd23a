file(GLOB sources CONFIGURE_DEPENDS *.cpp)
target_sources(crosslane-tt PRIVATE ${sources})
target_include_directories(crosslane-tt SYSTEM PUBLIC ${PROJECT_SOURCE_DIR}/sdk/tt/host)

# It lies where it can find the prefix. Programs reach it through the toolkit.
file(MAKE_DIRECTORY ${CROSSLANE_TOOLKIT}/lib64)
file(CREATE_LINK ../../../libcrosslane-tt.so ${CROSSLANE_TOOLKIT}/lib64/libcrosslane-tt.so SYMBOLIC)

# Names such as common/ and fmt/ are in a folder that only Metalium's programs are given.
set(metalium ${CROSSLANE_TOOLKIT}/metalium)
crosslane_stage(sdk_tt_host ${PROJECT_SOURCE_DIR}/sdk/tt/host ${metalium}/include)
crosslane_stage(sdk_tt_host_common ${PROJECT_SOURCE_DIR}/sdk/tt/common ${metalium}/include)
add_dependencies(crosslane-tt sdk_tt_host sdk_tt_host_common)
include(${CMAKE_CURRENT_SOURCE_DIR}/Headers.cmake)

# Programs call fmt. As a library it costs them a fraction of the time to compile that its
# header-only form would.
find_path(FMT_INCLUDE_FOLDER fmt/core.h REQUIRED)
find_library(FMT_SHARED_LIBRARY libfmt.so REQUIRED)
file(COPY ${FMT_INCLUDE_FOLDER}/fmt DESTINATION ${metalium}/include)
file(COPY ${FMT_SHARED_LIBRARY} DESTINATION ${metalium}/lib FOLLOW_SYMLINK_CHAIN)
