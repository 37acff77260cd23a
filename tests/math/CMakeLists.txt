# The bitcode is compiled twice: for this processor, and for one that cannot fuse a multiply and add.
set(bitcode ${CROSSLANE_PREFIX}/lib/crosslane/math.bc)
add_library(math-estimate OBJECT estimate/Estimate.cpp)
set(flags_native -march=native)
foreach(build native baseline)
  add_custom_command(OUTPUT ${build}.so VERBATIM
                     DEPENDS math-library ${bitcode} math-estimate $<TARGET_OBJECTS:math-estimate>
                     COMMAND ${LLVM_BINARY_DIR}/clang++ -O1 ${flags_${build}} -shared -fPIC
                             -Wno-override-module ${bitcode} $<TARGET_OBJECTS:math-estimate>
                             -o ${build}.so)
endforeach()
add_custom_command(OUTPUT library.ll DEPENDS math-library ${bitcode} VERBATIM
                   COMMAND ${LLVM_BINARY_DIR}/llvm-dis ${bitcode} -o library.ll)
add_custom_target(math-builds DEPENDS native.so baseline.so library.ll)

crosslane_test_program(math-test ${CMAKE_DL_LIBS})
add_dependencies(math-test math-builds)
target_include_directories(math-test PRIVATE ${PROJECT_SOURCE_DIR}/sdk)
target_compile_definitions(math-test PRIVATE MATH_BUILDS="${CMAKE_CURRENT_BINARY_DIR}")

# Programs that need an option, which those of tests/programs cannot have.
function(math_program name option source)
  add_test(NAME Math.${name} COMMAND ${CROSSLANE_PREFIX}/bin/crosslane run --device cpu ${option} ${source})
  set_tests_properties(Math.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT ${test_environment})
endfunction()
math_program(FastMathSelectsTheIntrinsics --fast-math ${CMAKE_CURRENT_SOURCE_DIR}/fast_math.cu)
foreach(standard 11 20)
  math_program(StandardLibraryWorksInKernelsInCxx${standard} -std=c++${standard}
               ${CMAKE_CURRENT_SOURCE_DIR}/standard_library.cu)
endforeach()
