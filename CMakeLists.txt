cmake_minimum_required(VERSION 3.25)
project(Crosslane VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Assertions stay on: a stopped compile is better than a wrong kernel.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections -fdata-sections)
# What is installed must not name the checkout.
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_link_options(-fuse-ld=lld -Wl,--gc-sections)

include(cmake/Sanitizers.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Prefix.cmake)

foreach(part support ir math sampling builtins frontend backend compiler runtime device tools api icd cli)
  add_subdirectory(src/${part})
endforeach()
include(cmake/Product.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
