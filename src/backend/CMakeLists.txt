crosslane_library(crosslane_backend STATIC cpu cpu/x86 instrument nvptx reference vector vector/prepare
                  vector/analysis vector/regions vector/widen)
target_link_libraries(crosslane_backend PUBLIC crosslane_ir crosslane_watch)
target_precompile_headers(crosslane_backend REUSE_FROM crosslane_ir)

# MNCL's front end makes its graph as it goes, so it links this one.
file(GLOB sources CONFIGURE_DEPENDS mncore/*.cpp)
add_library(crosslane_mncore_backend STATIC ${sources})
target_link_libraries(crosslane_mncore_backend PUBLIC crosslane_ir PRIVATE crosslane_vsm)
