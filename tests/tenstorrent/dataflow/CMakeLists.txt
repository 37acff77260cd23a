add_executable(tensix-runner runner/Runner.cpp)
set_target_properties(tensix-runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/tests)
target_link_libraries(tensix-runner PRIVATE crosslane-tt crosslane-core crosslane_support)

crosslane_test_program(tensix-dataflow-tests crosslane_cli nlohmann_json::nlohmann_json)
target_sources(tensix-dataflow-tests PRIVATE ../../cli/Workspace.cpp)
target_compile_definitions(tensix-dataflow-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
add_dependencies(tensix-dataflow-tests tensix-runner)
