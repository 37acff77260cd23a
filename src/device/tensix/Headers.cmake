function(tensix_kernel_headers content)
  foreach(header ${ARGN})
    file(CONFIGURE OUTPUT ${kernel_headers}/${header} CONTENT "${content}\n" @ONLY)
  endforeach()
endfunction()

# The prelude gives every kernel the functions of the API, so each of these paths only has to exist.
tensix_kernel_headers("#include <crosslane/prelude.h>"
  dataflow_api.h api/dataflow/dataflow_api.h compile_time_args.h api/compile_time_args.h
  risc_common.h risc_attribs.h internal/risc_attribs.h circular_buffer.h api/alignment.h
  debug/dprint.h debug/dprint_tile.h debug/assert.h debug/waypoint.h api/debug/dprint.h
  api/debug/dprint_tile.h api/debug/device_print.h api/debug/assert.h api/debug/waypoint.h
  accessor/tensor_accessor.h api/tensor/tensor_accessor.h api/tensor/tensor_accessor_args.h
  hostdevcommon/common_values.hpp hostdevcommon/kernel_structs.h tt-metalium/constants.hpp
  tt_metal/common/constants.hpp tools/profiler/kernel_profiler.hpp
  tt_metal/tools/profiler/kernel_profiler.hpp)
tensix_kernel_headers("#include <crosslane/page_printing.h>"
  debug/dprint_pages.h api/debug/dprint_pages.h)

# Each class began in `experimental`. Its later path makes it global.
function(tensix_object_headers ours early late)
  tensix_kernel_headers("#include <crosslane/objects/${ours}.h>" experimental/${early}.h)
  tensix_kernel_headers("#include <crosslane/objects/${ours}.h>\nusing namespace experimental;"
                        api/${late}.h)
endfunction()
tensix_object_headers(noc noc dataflow/noc)
tensix_object_headers(circular_buffer circular_buffer dataflow/circular_buffer)
tensix_object_headers(semaphore noc_semaphore dataflow/noc_semaphore)
tensix_object_headers(local_memory core_local_mem core_local_mem)
tensix_object_headers(endpoints endpoints dataflow/endpoints)
tensix_object_headers(endpoints tensor tensor/noc_traits)

tensix_kernel_headers("#error Crosslane does not support <@header@>"
  api/remote_circular_buffer.h api/socket_api.h api/debug/dprint_tensix.h api/debug/ring_buffer.h
  api/debug/pause.h ethernet/dataflow_api.h experimental/dataflow_buffer.h
  api/dataflow/dataflow_buffer.h experimental/kernel_args.h)
