crosslane_test_program(backend-tests crosslane_compiler_loader crosslane_container)
target_sources(backend-tests PRIVATE ../frontend/Sources.cpp)
add_dependencies(backend-tests crosslane-compiler math-library sdk)

# Programs for the default device alone, which may fall back.
foreach(program falls_back.cu shared_addresses_wrap.cu)
  add_test(NAME ${program}
           COMMAND ${CROSSLANE_PREFIX}/bin/crosslane run ${CMAKE_CURRENT_SOURCE_DIR}/${program})
  set_tests_properties(${program} PROPERTIES TIMEOUT 300 ENVIRONMENT "${test_environment}")
endforeach()
