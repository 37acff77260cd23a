# What enable_language(HIP) loads.
include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
foreach(hip_part host device)
  if(NOT TARGET hip-lang::${hip_part})
    add_library(hip-lang::${hip_part} INTERFACE IMPORTED)
    set_target_properties(hip-lang::${hip_part} PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
  endif()
endforeach()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
