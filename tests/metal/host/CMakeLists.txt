crosslane_test_program(metal-host-tests crosslane-metal crosslane_container)
add_dependencies(metal-host-tests crosslane-compiler sdk)
