# find_package(Crosslane) gives the target Crosslane::crosslane.
if(NOT TARGET Crosslane::crosslane)
  get_filename_component(Crosslane_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_library(Crosslane::crosslane SHARED IMPORTED)
  set_target_properties(Crosslane::crosslane PROPERTIES
                        IMPORTED_LOCATION "${Crosslane_PREFIX}/lib/libcrosslane-cxx.so"
                        IMPORTED_SONAME libcrosslane-cxx.so
                        INTERFACE_INCLUDE_DIRECTORIES "${Crosslane_PREFIX}/include"
                        INTERFACE_COMPILE_FEATURES cxx_std_17)
endif()
