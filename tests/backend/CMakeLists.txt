crosslane_test_program(backend-tests crosslane_compiler_loader crosslane_container)
target_sources(backend-tests PRIVATE ../frontend/Sources.cpp)
add_dependencies(backend-tests crosslane-compiler math-cpu sdk)

add_test(NAME falls_back.cu
         COMMAND ${CROSSLANE_PREFIX}/bin/crosslane run ${CMAKE_CURRENT_SOURCE_DIR}/falls_back.cu)
set_tests_properties(falls_back.cu PROPERTIES TIMEOUT 300 ENVIRONMENT "${test_environment}")
