# The math library: scalar bitcode, which the back end inlines and then vectorises.
find_file(LIBCLC_BITCODE nvptx64--.bc PATHS /usr/lib/clc /usr/share/clc REQUIRED)
file(GLOB headers CONFIGURE_DEPENDS *.h)
set(library ${CROSSLANE_PREFIX}/lib/crosslane/math.bc)

# Everything is inlined into the entry points, but for the slow paths marked noinline.
add_custom_command(
  OUTPUT ${library}
  DEPENDS Library.cpp ${headers} Neutralise.cmake ${LIBCLC_BITCODE}
  COMMAND ${LLVM_BINARY_DIR}/clang++ --target=nvptx64 -march=sm_80 -nogpulib -std=c++20 -Wall -Wextra
          -Wno-bitwise-instead-of-logical -fno-exceptions -ffp-contract=off -O2
          -Xclang -disable-llvm-passes -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/Library.cpp -o own.bc
  COMMAND ${LLVM_BINARY_DIR}/llvm-link --only-needed --suppress-warnings own.bc ${LIBCLC_BITCODE}
          -S -o linked.ll
  COMMAND ${CMAKE_COMMAND} -DINPUT=linked.ll -DOUTPUT=neutral.ll
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Neutralise.cmake
  COMMAND ${LLVM_BINARY_DIR}/opt "-passes=internalize,default<O2>"
          -internalize-public-api-list=crosslane.math.* -inline-threshold=100000
          -inline-cold-callsite-threshold=100000 -vectorize-loops=false -vectorize-slp=false
          neutral.ll -o ${library}
  COMMENT "Building the math library"
  VERBATIM)
add_custom_target(math-library ALL DEPENDS ${library})

# Never built: it shows the source to clang-tidy and to editors.
add_library(math-source OBJECT EXCLUDE_FROM_ALL Library.cpp)
target_compile_options(math-source PRIVATE -Wno-bitwise-instead-of-logical)
