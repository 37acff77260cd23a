crosslane_test_program(metal-host-tests crosslane-metal crosslane_container crosslane_cli)
target_sources(metal-host-tests PRIVATE ../../cli/Workspace.cpp)
target_compile_definitions(metal-host-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
