add_library(crosslane_findings STATIC findings/Finding.cpp)
target_link_libraries(crosslane_findings PUBLIC crosslane_support PRIVATE nlohmann_json::nlohmann_json)

# The checker is a device that wraps the CPU's.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS check/*.cpp)
target_sources(crosslane-core PRIVATE ${sources} findings/Hook.cpp)
target_link_libraries(crosslane-core PRIVATE crosslane_findings)

# What the command makes of the checker's log.
file(GLOB sources CONFIGURE_DEPENDS report/*.cpp)
add_library(crosslane_report STATIC ${sources})
crosslane_precompile(crosslane_report <fmt/format.h>)
target_compile_definitions(crosslane_report PRIVATE CROSSLANE_VERSION="${PROJECT_VERSION}")
target_link_libraries(crosslane_report PUBLIC crosslane_findings
                      PRIVATE crosslane_compiler_loader nlohmann_json::nlohmann_json)
