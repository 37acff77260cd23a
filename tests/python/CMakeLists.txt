# A wheel holds the release build, so other presets have nothing to add.
if(NOT PROJECT_BINARY_DIR MATCHES "/release$")
  return()
endif()
foreach(job install package mlsdk)
  add_test(NAME Python.${job}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${job} ${PROJECT_BINARY_DIR}/python-tests)
  set_tests_properties(Python.${job} PROPERTIES ENVIRONMENT ${test_environment} TIMEOUT 1200
                       SKIP_RETURN_CODE 77 COST 1000)
endforeach()
set_tests_properties(Python.install PROPERTIES FIXTURES_SETUP wheel)
set_tests_properties(Python.package Python.mlsdk PROPERTIES FIXTURES_REQUIRED wheel)
