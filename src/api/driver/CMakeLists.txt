crosslane_library(crosslane-driver SHARED)
crosslane_precompile(crosslane-driver)
target_link_libraries(crosslane-driver PRIVATE crosslane-cuda crosslane_cuda_headers crosslane-core
                      crosslane_container)
crosslane_vendor_library(crosslane-driver "cu[A-Z]*" libcuda.so libcuda.so.1)
