add_subdirectory(cuda)
add_subdirectory(opencl)
