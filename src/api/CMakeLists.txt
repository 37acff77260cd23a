add_subdirectory(cuda)
add_subdirectory(metal)
add_subdirectory(opencl)
add_subdirectory(tt)
