crosslane_test_program(tensix-compute-tests crosslane-tt crosslane_cli nlohmann_json::nlohmann_json)
target_sources(tensix-compute-tests PRIVATE ../../cli/Workspace.cpp)
target_compile_definitions(tensix-compute-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")

add_executable(tensix-compute-runner runner/Main.cpp LoneCore.cpp)
set_target_properties(tensix-compute-runner PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/tests)
target_compile_options(tensix-compute-runner PRIVATE -O0)
target_link_libraries(tensix-compute-runner PRIVATE crosslane-tt)
add_dependencies(tensix-compute-tests tensix-compute-runner)
