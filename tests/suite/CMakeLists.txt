# The suite and its inputs lie in the prefix, so that a copy of that runs on another machine.
crosslane_stage(suite_driver ${CMAKE_CURRENT_SOURCE_DIR} ${CROSSLANE_PREFIX}/tests/suite)
crosslane_stage(suite_programs ${PROJECT_SOURCE_DIR}/tests/programs ${CROSSLANE_PREFIX}/tests/programs)
add_custom_target(crosslane-suite ALL VERBATIM
                  COMMAND ${CMAKE_COMMAND} -E create_symlink suite/suite.py
                          ${CROSSLANE_PREFIX}/tests/crosslane-suite)
add_dependencies(crosslane-suite suite_driver suite_programs bench_kernels bench_twins
                 opencl-tests metal-host-tests library-tests crosslane-differential)

add_test(NAME Ptx.IsGeneratedForEveryKernelFile COMMAND ${CROSSLANE_PREFIX}/tests/crosslane-suite ptx)
add_test(NAME Ptx.Assembles COMMAND ${CROSSLANE_PREFIX}/tests/crosslane-suite ptxas)
add_test(NAME Gpu.PassesTheSuite COMMAND ${CROSSLANE_PREFIX}/tests/crosslane-suite nvidia)
set_tests_properties(Ptx.IsGeneratedForEveryKernelFile Ptx.Assembles Gpu.PassesTheSuite PROPERTIES
                     TIMEOUT 1800 RUN_SERIAL TRUE SKIP_RETURN_CODE 77 ENVIRONMENT ${test_environment})
