# What `pip install` builds: Crosslane itself, through ./dev, and a module over its C++ library.
cmake_minimum_required(VERSION 3.25)
project(CrosslanePython CXX)

set(prefix ${PROJECT_BINARY_DIR}/prefix)
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/../dev install ${prefix} COMMAND_ERROR_IS_FATAL ANY)

# A wheel cannot hold links, so it lists them, and crosslane/command.py makes them.
file(GLOB_RECURSE files RELATIVE ${prefix} ${prefix}/*)
foreach(file ${files})
  if(IS_SYMLINK ${prefix}/${file})
    file(READ_SYMLINK ${prefix}/${file} target)
    file(APPEND ${prefix}/links.txt "${file}\t${target}\n")
    file(REMOVE ${prefix}/${file})
  endif()
endforeach()
file(TOUCH ${prefix}/lib/crosslane/toolkit/nvvm/libdevice/.keep)
install(DIRECTORY ${prefix} DESTINATION crosslane USE_SOURCE_PERMISSIONS MESSAGE_NEVER)

find_package(Crosslane REQUIRED PATHS ${prefix} NO_DEFAULT_PATH)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
nanobind_add_module(_native NOMINSIZE native/Module.cpp native/Arguments.cpp)
target_link_libraries(_native PRIVATE Crosslane::crosslane)
# With the older kind of search path, Python's own holds too. Conda's leads to its newer C++ library.
target_link_options(_native PRIVATE -Wl,--disable-new-dtags)
set_target_properties(_native PROPERTIES INSTALL_RPATH "$ORIGIN/prefix/lib")
install(TARGETS _native DESTINATION crosslane)
