crosslane_test_program(mncl-tests crosslane-mncl crosslane_cli)
target_sources(mncl-tests PRIVATE ../../cli/Workspace.cpp)
target_include_directories(mncl-tests SYSTEM PRIVATE ${CROSSLANE_TOOLKIT}/include)
target_compile_definitions(mncl-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
