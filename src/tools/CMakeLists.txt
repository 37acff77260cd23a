add_library(crosslane_findings STATIC findings/Finding.cpp)
target_link_libraries(crosslane_findings PUBLIC crosslane_support PRIVATE nlohmann_json::nlohmann_json)

# The checker is a device that wraps the CPU's.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS check/*.cpp)
target_sources(crosslane-core PRIVATE ${sources} findings/Hook.cpp)
target_link_libraries(crosslane-core PRIVATE crosslane_findings)
