find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_library(BOOST_CONTEXT_ARCHIVE libboost_context.a REQUIRED)
find_library(XXHASH_ARCHIVE libxxhash.a REQUIRED)

find_program(LLVM_CONFIG llvm-config-22 REQUIRED)
function(llvm_config result)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE output
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(output UNIX_COMMAND "${output}")
  set(${result} ${output} PARENT_SCOPE)
endfunction()
llvm_config(LLVM_INCLUDE_DIR --includedir)
llvm_config(LLVM_LIBRARY_DIR --libdir)
llvm_config(LLVM_BINARY_DIR --bindir)

add_library(llvm_headers INTERFACE)
target_include_directories(llvm_headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})

# Makes a library of the sources in the current folder and the given subfolders.
function(crosslane_library name type)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${patterns})
  add_library(${name} ${type} ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
endfunction()

# Parsing the standard library is most of what a small file costs to compile and to lint.
function(crosslane_precompile target)
  target_precompile_headers(${target} PRIVATE <algorithm> <atomic> <chrono> <filesystem> <functional>
                            <map> <memory> <mutex> <optional> <ranges> <span> <string> <vector> ${ARGN})
endfunction()
