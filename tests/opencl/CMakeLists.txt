find_package(OpenCL REQUIRED)
crosslane_test_program(opencl-tests OpenCL::OpenCL crosslane_container)
add_dependencies(opencl-tests crosslane-opencl crosslane-compiler)
