crosslane_library(crosslane_support STATIC x86)
target_link_libraries(crosslane_support PUBLIC fmt::fmt-header-only ${XXHASH_ARCHIVE} ${CMAKE_DL_LIBS})
