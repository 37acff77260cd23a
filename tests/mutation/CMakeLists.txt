crosslane_stage(mutation_driver ${CMAKE_CURRENT_SOURCE_DIR}/driver
                ${CROSSLANE_PREFIX}/tests/mutation)
set(driver ${CROSSLANE_PREFIX}/tests/crosslane-mutation)
add_custom_target(crosslane-mutation ALL VERBATIM
                  COMMAND ${CMAKE_COMMAND} -E create_symlink mutation/crosslane_mutation.py ${driver})
add_dependencies(crosslane-mutation mutation_driver crosslane-bench)

add_test(NAME Mutation.FaultyMutantsOfGeneratedKernelsAreCaught
         COMMAND ${driver} --generated 4 --each 2)
add_test(NAME Mutation.FaultyMutantsOfBenchmarkKernelsAreCaught
         COMMAND ${driver} --each 1 compact fir histogram)
add_test(NAME Mutation.TheModelJudgesKnownKernelsRightly
         COMMAND ${CROSSLANE_PREFIX}/tests/mutation/model_test.py)
set_tests_properties(Mutation.FaultyMutantsOfGeneratedKernelsAreCaught
                     Mutation.FaultyMutantsOfBenchmarkKernelsAreCaught
                     Mutation.TheModelJudgesKnownKernelsRightly
                     PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
