# What find_package(TT-Metalium) loads.
get_filename_component(_metalium_toolkit "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

# tt-metal's own examples narrow values in their lists of arguments.
foreach(_metalium_target TT::Metalium Metalium::Metal)
  if(NOT TARGET ${_metalium_target})
    add_library(${_metalium_target} INTERFACE IMPORTED)
    set_target_properties(${_metalium_target} PROPERTIES
      INTERFACE_COMPILE_FEATURES cxx_std_20
      INTERFACE_COMPILE_OPTIONS -Wno-narrowing
      INTERFACE_INCLUDE_DIRECTORIES "${_metalium_toolkit}/metalium/include"
      INTERFACE_LINK_LIBRARIES
        "${_metalium_toolkit}/lib64/libcrosslane-tt.so;${_metalium_toolkit}/metalium/lib/libfmt.so")
  endif()
endforeach()
unset(_metalium_toolkit)
