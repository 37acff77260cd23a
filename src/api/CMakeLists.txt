add_subdirectory(cuda)
add_subdirectory(cxx)
add_subdirectory(driver)
add_subdirectory(rtc)
add_subdirectory(libraries)
add_subdirectory(metal)
add_subdirectory(opencl)
add_subdirectory(mncl) # It links some of the objects of opencl.
add_subdirectory(tt)
