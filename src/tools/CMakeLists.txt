add_library(crosslane_findings STATIC findings/Finding.cpp)
target_link_libraries(crosslane_findings PUBLIC crosslane_support PRIVATE nlohmann_json::nlohmann_json)

# The checker is a device that wraps the CPU's. The profiler counts in the process too.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS check/*.cpp profile/count/*.cpp)
target_sources(crosslane-core PRIVATE ${sources} findings/Hook.cpp)
target_link_libraries(crosslane-core PRIVATE crosslane_findings)

# What the command makes of the checker's log, and of the profiler's.
file(GLOB sources CONFIGURE_DEPENDS report/*.cpp profile/report/*.cpp)
add_library(crosslane_report STATIC ${sources})
crosslane_precompile(crosslane_report <fmt/format.h>)
target_compile_definitions(crosslane_report PRIVATE CROSSLANE_VERSION="${PROJECT_VERSION}")
target_link_libraries(crosslane_report PUBLIC crosslane_findings
                      PRIVATE crosslane_compiler_loader crosslane_watch nlohmann_json::nlohmann_json)
crosslane_stage(report_page ${CMAKE_CURRENT_SOURCE_DIR}/page ${CROSSLANE_PREFIX}/lib/crosslane/page)
crosslane_stage(profile_roofs ${CMAKE_CURRENT_SOURCE_DIR}/profile/roofs
                ${CROSSLANE_PREFIX}/lib/crosslane/roofs)
add_dependencies(crosslane_report report_page profile_roofs)
