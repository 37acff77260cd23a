file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(crosslane_cli STATIC ${sources})
crosslane_precompile(crosslane_cli <fmt/format.h>)
target_compile_definitions(crosslane_cli PRIVATE CROSSLANE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(building/Link.cpp PROPERTIES COMPILE_DEFINITIONS
                            CROSSLANE_SANITIZER_RUNTIME="${CROSSLANE_SANITIZER_RUNTIME}")
target_link_libraries(crosslane_cli PUBLIC crosslane_support
                      PRIVATE crosslane-core crosslane_compiler_loader crosslane_container crosslane_icd
                      crosslane-cxx crosslane_report CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)

add_executable(crosslane-cli main.cpp)
set_target_properties(crosslane-cli PROPERTIES OUTPUT_NAME crosslane)
target_link_libraries(crosslane-cli PRIVATE crosslane_cli)

# The toolkit's drivers, its OpenMP runtime, and what build systems look for in it.
crosslane_stage(toolkit_packages ${CMAKE_CURRENT_SOURCE_DIR}/toolkit ${CROSSLANE_TOOLKIT}/lib64)
file(MAKE_DIRECTORY ${CROSSLANE_TOOLKIT}/bin ${CROSSLANE_TOOLKIT}/lib64 ${CROSSLANE_TOOLKIT}/libexec
     ${CROSSLANE_TOOLKIT}/nvvm/libdevice)
file(CREATE_LINK lib64 ${CROSSLANE_TOOLKIT}/lib SYMBOLIC)
foreach(name nvcc hipcc amdclang++ hipconfig rocm_agent_enumerator mnclc xcrun cuda-gdb crosslane)
  file(CREATE_LINK ../../../../bin/crosslane ${CROSSLANE_TOOLKIT}/bin/${name} SYMBOLIC)
endforeach()
foreach(name metal metallib swiftc swift clang clang++)
  file(CREATE_LINK ../../../../bin/crosslane ${CROSSLANE_TOOLKIT}/libexec/${name} SYMBOLIC)
endforeach()
# The user's own compiler builds the Swift module, so it ships as source.
crosslane_stage(swift_module ${PROJECT_SOURCE_DIR}/sdk/metal/swift
                ${CROSSLANE_PREFIX}/lib/crosslane/swift)

file(REAL_PATH ${LLVM_LIBRARY_DIR}/libomp.so.5 openmp_runtime)
configure_file(${openmp_runtime} ${CROSSLANE_TOOLKIT}/lib64/libomp.so.5 COPYONLY)
# Our objects call libomp. It serves GCC's too, so `g++ -fopenmp` must link it in libgomp's place.
foreach(name libomp.so libgomp.so)
  file(CREATE_LINK libomp.so.5 ${CROSSLANE_TOOLKIT}/lib64/${name} SYMBOLIC)
endforeach()
crosslane_stage(gdb_extension ${PROJECT_SOURCE_DIR}/src/tools/debug
                ${CROSSLANE_PREFIX}/lib/crosslane/debug)
add_dependencies(crosslane-cli gdb_extension swift_module)
add_dependencies(crosslane-cli toolkit_packages crosslane-opencl-filter crosslane-opencl-deferred)
