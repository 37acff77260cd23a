crosslane_test_program(mncl-tests crosslane-mncl crosslane_workspace)
target_include_directories(mncl-tests SYSTEM PRIVATE ${CROSSLANE_TOOLKIT}/include)
