find_package(OpenCL REQUIRED)
crosslane_test_program(opencl-tests OpenCL::OpenCL crosslane_container)
target_compile_definitions(opencl-tests PRIVATE ICD_LIBRARY="$<TARGET_FILE:crosslane-opencl>")
add_dependencies(opencl-tests crosslane-opencl crosslane-compiler)
