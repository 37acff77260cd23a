crosslane_test_program(tt-host-tests crosslane-tt crosslane_cli)
target_sources(tt-host-tests PRIVATE ../../cli/Workspace.cpp)
target_include_directories(tt-host-tests SYSTEM PRIVATE ${CROSSLANE_TOOLKIT}/metalium/include)
target_compile_definitions(tt-host-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
