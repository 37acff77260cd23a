add_subdirectory(cuda)
add_subdirectory(metal)
add_subdirectory(opencl)
add_subdirectory(mncl) # It links some of the objects of opencl.
add_subdirectory(tt)
