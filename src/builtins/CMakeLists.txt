# OpenCL C's built-in functions: bitcode, from which the front end takes what a program calls.
# Each source is a module of its own in the one file, so that a program pays only for those it uses.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
set(library ${CROSSLANE_PREFIX}/lib/crosslane/opencl-builtins.bc)

# Each built-in is left whole, calling only operations and intrinsics.
set(simplify "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,simplifycfg")
set(unroll "loop(loop-rotate,loop-unroll-full)")
set(passes "function(lower-expect),cgscc(inline,function(${simplify},${unroll},${simplify})),globaldce")

foreach(source ${sources})
  cmake_path(GET source STEM name)
  set(part ${CMAKE_CURRENT_BINARY_DIR}/${name}.bc)
  add_custom_command(
    OUTPUT ${part}
    DEPENDS ${source}
    DEPFILE ${name}.d
    COMMAND ${LLVM_BINARY_DIR}/clang++ --target=nvptx64 -march=sm_80 -nogpulib -std=c++20 -Wall
            -Wextra -Wno-bitwise-instead-of-logical -fno-exceptions -ffp-contract=off -fno-builtin
            -fno-strict-aliasing -fconvergent-functions -fno-ident -O2 -Xclang -disable-llvm-passes
            -Xclang -no-enable-noundef-analysis -I${PROJECT_SOURCE_DIR}/src
            -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -MD -MF ${name}.d -MT ${part}
            -emit-llvm -c ${source} -o ${name}.raw.bc
    # A linked module forgets its source's path, which no prefix map reaches.
    COMMAND ${LLVM_BINARY_DIR}/llvm-link ${name}.raw.bc -o ${name}.raw.bc
    COMMAND ${LLVM_BINARY_DIR}/opt -passes=${passes} -inline-threshold=100000
            -inline-cold-callsite-threshold=100000 -discard-value-names
            -preserve-bc-uselistorder=false ${name}.raw.bc -o ${part}
    COMMENT "Building the built-ins of ${name}.cpp"
    VERBATIM)
  list(APPEND parts ${part})
endforeach()

add_custom_command(OUTPUT ${library} DEPENDS ${parts} VERBATIM
                   COMMAND ${LLVM_BINARY_DIR}/llvm-cat -b ${parts} -o ${library}
                   COMMENT "Joining OpenCL's built-in library")
add_custom_target(opencl-builtins ALL DEPENDS ${library})

# Never built: it shows the sources to clang-tidy and to editors.
add_library(builtins-source OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(builtins-source PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(builtins-source PRIVATE -Wno-bitwise-instead-of-logical)
