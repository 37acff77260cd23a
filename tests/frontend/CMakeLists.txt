crosslane_test_program(frontend-tests crosslane_compiler_loader crosslane_container)
add_dependencies(frontend-tests crosslane-compiler sdk)

foreach(device cpu reference)
  add_test(NAME relocatable-units:${device} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/relocatable
           COMMAND ${CROSSLANE_PREFIX}/bin/crosslane run --device ${device} --rdc
                   main.cu other.cu functions.cu)
  set_tests_properties(relocatable-units:${device} PROPERTIES TIMEOUT 300
                       RESOURCE_LOCK relocatable-units ENVIRONMENT "${test_environment}")
endforeach()
