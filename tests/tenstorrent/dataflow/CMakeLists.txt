add_executable(tensix-runner runner/Runner.cpp)
set_target_properties(tensix-runner PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/tests)
target_link_libraries(tensix-runner PRIVATE crosslane-tt crosslane-core crosslane_support)

crosslane_test_program(tensix-dataflow-tests crosslane_workspace nlohmann_json::nlohmann_json)
add_dependencies(tensix-dataflow-tests tensix-runner)
