crosslane_test_program(vsm-tests crosslane-mncore crosslane_findings)
target_compile_definitions(vsm-tests PRIVATE CHECKOUT="${PROJECT_SOURCE_DIR}"
                           TOOLS="${CROSSLANE_TOOLKIT}/bin")
add_dependencies(vsm-tests gpfn3_package_main)
