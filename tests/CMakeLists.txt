find_package(GTest REQUIRED)
include(GoogleTest)

set(test_environment CROSSLANE_CACHE_DIR=${PROJECT_BINARY_DIR}/test-cache)

# A GoogleTest program of the current folder's sources. It sits in the prefix, which it finds as
# our other binaries do.
function(crosslane_test_program name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/tests)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE GTest::gtest_main GTest::gmock ${ARGN})
  list(LENGTH sources count)
  if(count GREATER 3)
    crosslane_precompile(${name} <gmock/gmock.h> <gtest/gtest.h>)
  endif()
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT ${test_environment}
                       TIMEOUT 600)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
