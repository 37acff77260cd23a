crosslane_test_program(cli-tests crosslane_workspace z)
