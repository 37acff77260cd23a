crosslane_test_program(tensix-compute-tests crosslane-tt crosslane_workspace nlohmann_json::nlohmann_json)

add_executable(tensix-compute-runner runner/Main.cpp LoneCore.cpp)
set_target_properties(tensix-compute-runner PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/tests)
target_compile_options(tensix-compute-runner PRIVATE -O0)
target_link_libraries(tensix-compute-runner PRIVATE crosslane-tt)
add_dependencies(tensix-compute-tests tensix-compute-runner)
