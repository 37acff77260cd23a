crosslane_test_program(metal-host-tests crosslane-metal crosslane_container crosslane_workspace)
add_test(NAME metal-shaders:reference COMMAND metal-host-tests --gtest_filter=Shaders/*)
set_tests_properties(metal-shaders:reference PROPERTIES TIMEOUT 300
                     ENVIRONMENT "${test_environment};CROSSLANE_DEVICE=reference")
crosslane_stage(test_shaders ${CMAKE_CURRENT_SOURCE_DIR}/shaders ${CROSSLANE_PREFIX}/tests/shaders)
add_dependencies(metal-host-tests test_shaders)
