crosslane_library(crosslane-metal SHARED base resources programs commands)
crosslane_precompile(crosslane-metal)
target_include_directories(crosslane-metal SYSTEM PUBLIC ${PROJECT_SOURCE_DIR}/sdk/metal/host)
target_link_libraries(crosslane-metal PRIVATE crosslane-core crosslane_container
                      crosslane_support)
# Handlers run on threads that outlive any dlclose.
target_link_options(crosslane-metal PRIVATE -Wl,-z,defs,-z,nodelete,-Bsymbolic-functions
                    -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

# It lies where it can find the prefix. Programs reach it through the toolkit, which is then $ORIGIN.
set_target_properties(crosslane-metal PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../../..")
file(MAKE_DIRECTORY ${CROSSLANE_TOOLKIT}/lib64)
file(CREATE_LINK ../../../libcrosslane-metal.so ${CROSSLANE_TOOLKIT}/lib64/libcrosslane-metal.so
     SYMBOLIC)
