# The core and the devices are one shared library, so that a process has one of each.
crosslane_library(crosslane-core SHARED)
target_sources(crosslane-core PRIVATE ../sampling/Image.cpp)
crosslane_precompile(crosslane-core)
set_target_properties(crosslane-core PROPERTIES OUTPUT_NAME crosslane)
target_link_libraries(crosslane-core PRIVATE crosslane_container nlohmann_json::nlohmann_json Threads::Threads)
# Worker threads and signal handlers outlive any dlclose.
target_link_options(crosslane-core PRIVATE -Wl,-z,nodelete,-Bsymbolic-functions,--exclude-libs,ALL)
