crosslane_test_program(debug-tests crosslane_cli)
target_sources(debug-tests PRIVATE ../cli/Workspace.cpp)
target_compile_definitions(debug-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
