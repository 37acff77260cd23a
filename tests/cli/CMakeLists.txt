crosslane_test_program(cli-tests crosslane_cli z)
target_compile_definitions(cli-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
