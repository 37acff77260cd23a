crosslane_test_program(tt-host-tests crosslane-tt crosslane_workspace)
target_include_directories(tt-host-tests SYSTEM PRIVATE ${CROSSLANE_TOOLKIT}/metalium/include)
