# The bitcode is compiled twice: for this processor, and for one that cannot fuse a multiply and add.
set(bitcode ${CROSSLANE_PREFIX}/lib/crosslane/math-cpu.bc)
set(estimate ${CMAKE_CURRENT_SOURCE_DIR}/estimate/Estimate.cpp)
set(flags_native -march=native)
foreach(build native baseline)
  add_custom_command(OUTPUT ${build}.so DEPENDS math-cpu ${bitcode} ${estimate} VERBATIM
                     COMMAND ${LLVM_BINARY_DIR}/clang++ -std=c++20 -O1 ${flags_${build}} -shared -fPIC
                             -Wno-override-module ${bitcode} ${estimate} -o ${build}.so)
endforeach()
add_custom_target(math-builds DEPENDS native.so baseline.so)

crosslane_test_program(math-test ${CMAKE_DL_LIBS})
add_dependencies(math-test math-builds)
target_include_directories(math-test PRIVATE ${PROJECT_SOURCE_DIR}/sdk)
target_compile_definitions(math-test PRIVATE MATH_BUILDS="${CMAKE_CURRENT_BINARY_DIR}")
