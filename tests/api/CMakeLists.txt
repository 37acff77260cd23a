crosslane_test_program(api-tests crosslane_cli)
target_sources(api-tests PRIVATE ../cli/Workspace.cpp)
target_compile_definitions(api-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
