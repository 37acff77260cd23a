# The programs are built when the benchmarks run, for the machine that they run on.
crosslane_stage(bench_programs ${CMAKE_CURRENT_SOURCE_DIR}/programs ${CROSSLANE_PREFIX}/tests/bench)
crosslane_stage(bench_examples ${PROJECT_SOURCE_DIR}/examples ${CROSSLANE_PREFIX}/tests/examples)

file(GLOB system_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cli/system/*.cpp)
add_executable(crosslane-bench EXCLUDE_FROM_ALL Main.cpp ${system_sources})
set_target_properties(crosslane-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/tests)
target_compile_options(crosslane-bench PRIVATE -O0)
target_link_libraries(crosslane-bench PRIVATE crosslane_support CLI11::CLI11)
add_dependencies(crosslane-bench bench_programs bench_examples)

find_package(OpenCL REQUIRED)
file(GLOB worker_sources CONFIGURE_DEPENDS worker/*.cpp)
add_executable(crosslane-bench-worker EXCLUDE_FROM_ALL ${worker_sources})
set_target_properties(crosslane-bench-worker PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/tests)
target_link_libraries(crosslane-bench-worker PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
# A peer may bring a newer C++ library than the system's, and must be the first to load one.
target_link_options(crosslane-bench-worker PRIVATE -static-libstdc++ -static-libgcc)
