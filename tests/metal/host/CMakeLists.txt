crosslane_test_program(metal-host-tests crosslane-metal crosslane_container crosslane_cli)
target_sources(metal-host-tests PRIVATE ../../cli/Workspace.cpp)
target_compile_definitions(metal-host-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           BUILD_TREE="${PROJECT_BINARY_DIR}")
add_test(NAME metal-shaders:reference COMMAND metal-host-tests --gtest_filter=Shaders/*)
set_tests_properties(metal-shaders:reference PROPERTIES TIMEOUT 300
                     ENVIRONMENT "${test_environment};CROSSLANE_DEVICE=reference")
crosslane_stage(test_shaders ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${CROSSLANE_PREFIX}/tests/shaders)
add_dependencies(metal-host-tests test_shaders)
