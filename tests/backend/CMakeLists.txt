crosslane_test_program(backend-tests crosslane_compiler_loader crosslane_container)
target_sources(backend-tests PRIVATE ../frontend/Sources.cpp)
add_dependencies(backend-tests crosslane-compiler math-cpu sdk)
