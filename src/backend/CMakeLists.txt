crosslane_library(crosslane_backend STATIC cpu cpu/x86 instrument nvptx reference vector vector/prepare
                  vector/analysis vector/regions vector/widen)
target_link_libraries(crosslane_backend PUBLIC crosslane_ir crosslane_watch)
target_precompile_headers(crosslane_backend REUSE_FROM crosslane_ir)
