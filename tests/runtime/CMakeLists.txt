add_library(runtime-test-object OBJECT objects/Sample.c)
target_compile_options(runtime-test-object PRIVATE -fno-sanitize=all)

crosslane_test_program(runtime-test crosslane-core crosslane_compiler_loader)
add_dependencies(runtime-test runtime-test-object crosslane-compiler math-library sdk)
target_compile_definitions(runtime-test PRIVATE SAMPLE_OBJECT="$<TARGET_OBJECTS:runtime-test-object>")
target_compile_options(runtime-test PRIVATE -fno-sanitize=function) # It calls loaded code.
