# What OpenCL programs are built and started with: the headers, the loader and our vendor file.
crosslane_library(crosslane_icd STATIC)
target_link_libraries(crosslane_icd PUBLIC crosslane_support)

# With their own libstdc++, these leave a vendor free to bring a newer one into a C program.
function(loader_side_library name)
  add_library(${name} SHARED ${ARGN})
  target_link_libraries(${name} PRIVATE crosslane_icd)
  target_link_options(${name} PRIVATE -static-libstdc++ -Wl,-z,nodelete
                      -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endfunction()
loader_side_library(crosslane-opencl-deferred entries/Deferred.cpp)

find_package(OpenCL REQUIRED)
set(include ${CROSSLANE_TOOLKIT}/include)
set(lib64 ${CROSSLANE_TOOLKIT}/lib64)
file(MAKE_DIRECTORY ${include} ${lib64})

file(GLOB khronos_headers ${OpenCL_INCLUDE_DIR}/CL/*.h ${OpenCL_INCLUDE_DIR}/CL/cl2.hpp)
foreach(header ${khronos_headers} ${OpenCL_INCLUDE_DIR}/CL/opencl.hpp)
  cmake_path(GET header FILENAME name)
  configure_file(${header} ${include}/CL/${name} COPYONLY)
endforeach()
file(CREATE_LINK CL ${include}/OpenCL SYMBOLIC) # As Apple names it.
file(REAL_PATH ${OpenCL_LIBRARY} loader)
configure_file(${loader} ${lib64}/libOpenCL.so.1 COPYONLY)

# `-lOpenCL` finds an ELF filter. It offers our platform as it is loaded, and hands every symbol on
# to the loader, so its own definitions serve the linker alone.
execute_process(COMMAND ${CMAKE_NM} --dynamic --defined-only ${loader} OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " cl[A-Za-z0-9]+" stubs "${symbols}")
list(REMOVE_DUPLICATES stubs)
list(TRANSFORM stubs REPLACE ".+" "void\\0(void) { __builtin_trap()@semicolon@ }\n")
list(JOIN stubs "" stubs)
set(semicolon ";")
file(CONFIGURE OUTPUT stubs.c CONTENT "${stubs}")
loader_side_library(crosslane-opencl-filter entries/Filter.cpp ${CMAKE_CURRENT_BINARY_DIR}/stubs.c)
set_target_properties(crosslane-opencl-filter PROPERTIES NO_SONAME ON INSTALL_RPATH "$ORIGIN")
target_link_options(crosslane-opencl-filter PRIVATE -Wl,-soname=libOpenCL.so,--filter=libOpenCL.so.1)
file(CREATE_LINK ../../../libcrosslane-opencl-filter.so ${lib64}/libOpenCL.so SYMBOLIC)

# The host compiler's search paths get these alone, as the rest of the toolkit would shadow its own
# files, such as libgomp.
foreach(link include/CL include/OpenCL lib/libOpenCL.so lib/libOpenCL.so.1)
  cmake_path(GET link PARENT_PATH folder)
  file(MAKE_DIRECTORY ${CROSSLANE_TOOLKIT}/opencl/${folder})
  file(CREATE_LINK ../../${link} ${CROSSLANE_TOOLKIT}/opencl/${link} SYMBOLIC)
endforeach()

# Loaders take no relative path, so each copy of the prefix gets its own vendor file.
set(vendor_file etc/OpenCL/vendors/crosslane.icd)
file(CONFIGURE OUTPUT ${CROSSLANE_PREFIX}/${vendor_file}
     CONTENT "${CROSSLANE_PREFIX}/lib/libcrosslane-opencl.so\n")
install(CODE "set(vendor_file ${vendor_file})" CODE [[
  cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
  file(WRITE "$ENV{DESTDIR}${prefix}/${vendor_file}" "${prefix}/lib/libcrosslane-opencl.so\n")
]])
