crosslane_library(crosslane-rtc SHARED)
crosslane_precompile(crosslane-rtc)
target_link_libraries(crosslane-rtc PRIVATE crosslane_cuda_headers crosslane-core
                      crosslane_compiler_loader)
crosslane_vendor_library(crosslane-rtc "nvrtc*" libnvrtc.so libnvrtc.so.12 libhiprtc.so)
