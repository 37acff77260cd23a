crosslane_test_program(library-tests crosslane-cxx)
