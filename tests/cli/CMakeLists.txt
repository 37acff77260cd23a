crosslane_test_program(cli-tests crosslane_workspace nlohmann_json::nlohmann_json z)
