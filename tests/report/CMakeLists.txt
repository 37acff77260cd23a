crosslane_test_program(report-tests crosslane_cli crosslane_findings nlohmann_json::nlohmann_json)
target_sources(report-tests PRIVATE ../cli/Workspace.cpp)
target_compile_definitions(report-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
