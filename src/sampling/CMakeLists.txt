# The image library: bitcode, which the back end inlines and then vectorises. It is compiled
# for the host, whose runtime fills in the descriptors that it reads.
set(library ${CROSSLANE_PREFIX}/lib/crosslane/images.bc)
set(neutralise ${PROJECT_SOURCE_DIR}/src/math/Neutralise.cmake)

# None of these passes copies code, as unswitching and unrolling would.
set(tidy sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>)
add_custom_command(
  OUTPUT ${library}
  DEPENDS Library.cpp ${neutralise}
  DEPFILE library.d
  COMMAND ${LLVM_BINARY_DIR}/clang++ -std=c++20 -Wall -Wextra -Wno-bitwise-instead-of-logical
          -fno-exceptions -fno-math-errno -fno-strict-aliasing -O2
          -Xclang -no-enable-noundef-analysis -Xclang -disable-llvm-passes
          -I${PROJECT_SOURCE_DIR}/src -MD -MF library.d -MT ${library}
          -emit-llvm -S ${CMAKE_CURRENT_SOURCE_DIR}/Library.cpp -o host.ll
  COMMAND ${CMAKE_COMMAND} -DINPUT=host.ll -DOUTPUT=neutral.ll -P ${neutralise}
  COMMAND ${LLVM_BINARY_DIR}/opt
          "-passes=internalize,cgscc(inline,function(${tidy})),globaldce,function(scalarizer,${tidy},adce),strip"
          -internalize-public-api-list=crosslane.image.* -inline-threshold=100000 neutral.ll
          -o ${library}
  COMMENT "Building the image library"
  VERBATIM)
add_custom_target(image-library ALL DEPENDS ${library})

# Never built: it shows the source to clang-tidy and to editors.
add_library(sampling-source OBJECT EXCLUDE_FROM_ALL Library.cpp)
target_include_directories(sampling-source PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(sampling-source PRIVATE -Wno-bitwise-instead-of-logical)
