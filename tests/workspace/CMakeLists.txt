# For tests that run commands in a folder of their own.
add_library(crosslane_workspace STATIC Workspace.cpp)
target_include_directories(crosslane_workspace PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(crosslane_workspace PRIVATE -O0)
target_compile_definitions(crosslane_workspace PUBLIC CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
target_link_libraries(crosslane_workspace PUBLIC crosslane_cli GTest::gmock)
