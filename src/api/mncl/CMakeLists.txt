crosslane_library(crosslane-mncl SHARED)
# Contexts, queues, events and handles are our OpenCL's own.
set(shared "/(base/[A-Za-z]+|Context|DeviceCalls|DeviceObject|Enqueue|EventObject|QueueObject|Flags)\\.cpp")
target_sources(crosslane-mncl PRIVATE $<FILTER:$<TARGET_OBJECTS:crosslane-opencl>,INCLUDE,${shared}>)
target_link_libraries(crosslane-mncl PRIVATE crosslane-mncore crosslane-core crosslane_container)
target_compile_definitions(crosslane-mncl PRIVATE CROSSLANE_VERSION="${PROJECT_VERSION}")
target_link_options(crosslane-mncl PRIVATE -Wl,-z,defs,-z,nodelete,-Bsymbolic-functions
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# It may be reached through either of the toolkit's links.
set_target_properties(crosslane-mncl PROPERTIES
                      INSTALL_RPATH "$ORIGIN;$ORIGIN/../../..;$ORIGIN/../../../..")

# Each call is written under OpenCL's name, and exported under MNCL's. Any other of OpenCL's gets a
# name that says so when a program is linked.
set(names ${PROJECT_SOURCE_DIR}/sdk/mncl/host/mncl/host/cl/names.h)
file(STRINGS ${names} supported REGEX "^#define")
list(TRANSFORM supported REPLACE "#define cl([A-Za-z]+) .*" "\\1")
list(TRANSFORM supported REPLACE ".+" "-Wl,--defsym=mncl\\0=cl\\0" OUTPUT_VARIABLE aliases)
target_link_options(crosslane-mncl PRIVATE ${aliases})
file(STRINGS ../opencl/platform/EntryPoints.def others REGEX "^ENTRY")
list(TRANSFORM others REPLACE "ENTRY\\(cl(.*)\\)" "\\1")
list(REMOVE_ITEM others ${supported})
list(TRANSFORM others REPLACE ".+" "#define cl\\0 crosslane_mncl_does_not_support_cl\\0\n")
list(JOIN others "" others)
file(CONFIGURE OUTPUT ${CROSSLANE_TOOLKIT}/include/mncl/host/cl/unsupported.h CONTENT "${others}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${names})

crosslane_stage(sdk_mncl_host ${PROJECT_SOURCE_DIR}/sdk/mncl/host ${CROSSLANE_TOOLKIT}/include)
add_dependencies(crosslane-mncl sdk_mncl_host)
file(MAKE_DIRECTORY ${CROSSLANE_TOOLKIT}/lib64 ${CROSSLANE_TOOLKIT}/opencl/include
     ${CROSSLANE_TOOLKIT}/opencl/lib)
foreach(name libmncl.so libcrosslane-mncl.so)
  file(CREATE_LINK ../../../libcrosslane-mncl.so ${CROSSLANE_TOOLKIT}/lib64/${name} SYMBOLIC)
endforeach()
# In the host compiler's own search paths, for a bare -lmncl.
foreach(link include/mncl lib/libmncl.so)
  file(CREATE_LINK ../../${link} ${CROSSLANE_TOOLKIT}/opencl/${link} SYMBOLIC)
endforeach()

# The host of a kernel that has none.
add_executable(crosslane-mncore-run runner/Main.cpp)
target_link_libraries(crosslane-mncore-run PRIVATE crosslane-mncore crosslane-core crosslane_container)
set_target_properties(crosslane-mncore-run PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CROSSLANE_PREFIX}/lib)
