# Whatever is timed is built when the benchmarks run, for the machine that they run on.
foreach(folder driver gpu kernels library mncl native programs tensix twins)
  crosslane_stage(bench_${folder} ${CMAKE_CURRENT_SOURCE_DIR}/${folder}
                  ${CROSSLANE_PREFIX}/tests/bench/${folder})
  list(APPEND staged bench_${folder})
endforeach()
crosslane_stage(bench_examples ${PROJECT_SOURCE_DIR}/examples ${CROSSLANE_PREFIX}/tests/examples)

find_package(OpenCL REQUIRED)
file(GLOB worker_sources CONFIGURE_DEPENDS worker/*.cpp)
add_executable(crosslane-bench-worker ${worker_sources})
set_target_properties(crosslane-bench-worker PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/tests)
target_include_directories(crosslane-bench-worker SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/sdk/metal/host)
target_link_libraries(crosslane-bench-worker PRIVATE OpenCL::OpenCL ${CMAKE_DL_LIBS})
# A peer may bring a newer C++ library than the system's, and must be the first to load one.
target_link_options(crosslane-bench-worker PRIVATE -static-libstdc++ -static-libgcc)

add_custom_target(crosslane-bench VERBATIM
                  COMMAND ${CMAKE_COMMAND} -E create_symlink bench/driver/crosslane_bench.py
                          ${CROSSLANE_PREFIX}/tests/crosslane-bench)
add_dependencies(crosslane-bench crosslane-bench-worker bench_examples ${staged})
