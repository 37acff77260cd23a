crosslane_test_program(check-tests crosslane_cli nlohmann_json::nlohmann_json)
target_sources(check-tests PRIVATE ../cli/Workspace.cpp)
target_compile_definitions(check-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
