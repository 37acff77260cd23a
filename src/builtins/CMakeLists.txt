# OpenCL C's built-in functions: bitcode, from which the front end takes what a program calls.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(library ${CROSSLANE_PREFIX}/lib/crosslane/opencl-builtins.bc)

foreach(source ${sources})
  cmake_path(GET source STEM name)
  add_custom_command(
    OUTPUT ${name}.bc
    DEPENDS ${source}
    DEPFILE ${name}.d
    COMMAND ${LLVM_BINARY_DIR}/clang++ --target=nvptx64 -march=sm_80 -nogpulib -std=c++20 -Wall
            -Wextra -Wno-bitwise-instead-of-logical -fno-exceptions -ffp-contract=off -fno-builtin
            -fno-strict-aliasing -fconvergent-functions -fno-ident -O2 -Xclang -disable-llvm-passes
            -I${PROJECT_SOURCE_DIR}/src -MD -MF ${name}.d -emit-llvm -c ${source}
            -o ${CMAKE_CURRENT_BINARY_DIR}/${name}.bc
    COMMENT "Building the built-ins of ${name}.cpp"
    VERBATIM)
  list(APPEND parts ${name}.bc)
endforeach()

# Each built-in is left whole, calling only operations and intrinsics.
set(tidy "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg")
add_custom_command(
  OUTPUT ${library}
  DEPENDS ${parts}
  COMMAND ${LLVM_BINARY_DIR}/llvm-link ${parts} -o linked.bc
  COMMAND ${LLVM_BINARY_DIR}/opt
          "-passes=function(lower-expect),cgscc(inline,function(${tidy},loop(loop-rotate,loop-unroll-full),${tidy})),globaldce"
          -inline-threshold=100000 -inline-cold-callsite-threshold=100000 linked.bc -o ${library}
  COMMENT "Linking OpenCL's built-in library"
  VERBATIM)
add_custom_target(opencl-builtins ALL DEPENDS ${library})

# Never built: it shows the sources to clang-tidy and to editors.
add_library(builtins-source OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(builtins-source PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(builtins-source PRIVATE -Wno-bitwise-instead-of-logical)
