# The build tree holds a complete, relocatable prefix, so tests run what users install.
set(CROSSLANE_PREFIX ${PROJECT_BINARY_DIR}/prefix)
set(CROSSLANE_TOOLKIT ${CROSSLANE_PREFIX}/lib/crosslane/toolkit)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/lib)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")

# Adds a target that mirrors the folder `from` at `to`.
function(crosslane_stage name from to)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${from} ${from}/*)
  foreach(file ${files})
    add_custom_command(OUTPUT ${to}/${file} DEPENDS ${from}/${file} VERBATIM
                       COMMAND ${CMAKE_COMMAND} -E copy ${from}/${file} ${to}/${file})
    list(APPEND copies ${to}/${file})
  endforeach()
  add_custom_target(${name} ALL DEPENDS ${copies})
endfunction()

crosslane_stage(sdk_cuda ${PROJECT_SOURCE_DIR}/sdk/cuda ${CROSSLANE_TOOLKIT}/include)
crosslane_stage(sdk_hip ${PROJECT_SOURCE_DIR}/sdk/hip ${CROSSLANE_TOOLKIT}/include/hip)
crosslane_stage(sdk_rocm ${PROJECT_SOURCE_DIR}/sdk/rocm ${CROSSLANE_TOOLKIT}/include)
crosslane_stage(sdk_samples ${PROJECT_SOURCE_DIR}/sdk/samples ${CROSSLANE_TOOLKIT}/samples)
crosslane_stage(sdk_device ${PROJECT_SOURCE_DIR}/sdk/device
                ${CROSSLANE_TOOLKIT}/include/crosslane/device)
crosslane_stage(sdk_host ${PROJECT_SOURCE_DIR}/sdk/host ${CROSSLANE_TOOLKIT}/include/crosslane/host)
crosslane_stage(sdk_opencl ${PROJECT_SOURCE_DIR}/sdk/opencl ${CROSSLANE_TOOLKIT}/include)
crosslane_stage(sdk_metal_host ${PROJECT_SOURCE_DIR}/sdk/metal/host ${CROSSLANE_TOOLKIT}/include)
add_custom_target(sdk DEPENDS sdk_host sdk_cuda sdk_hip sdk_rocm sdk_samples sdk_device
                  sdk_opencl sdk_metal_host)
