# The prelude gives every kernel the whole API, so each of these paths only has to exist.
foreach(header dataflow_api.h api/dataflow/dataflow_api.h compile_time_args.h api/compile_time_args.h
        risc_common.h risc_attribs.h internal/risc_attribs.h circular_buffer.h api/alignment.h
        debug/dprint.h debug/dprint_tile.h debug/assert.h debug/waypoint.h
        api/debug/dprint.h api/debug/dprint_tile.h api/debug/device_print.h api/debug/assert.h
        api/debug/waypoint.h accessor/tensor_accessor.h api/tensor/tensor_accessor.h
        api/tensor/tensor_accessor_args.h hostdevcommon/common_values.hpp
        hostdevcommon/kernel_structs.h tt-metalium/constants.hpp tt_metal/common/constants.hpp
        tools/profiler/kernel_profiler.hpp)
  file(CONFIGURE OUTPUT ${kernel_headers}/${header} CONTENT "#include <crosslane/prelude.h>\n")
endforeach()
foreach(header api/remote_circular_buffer.h api/socket_api.h api/debug/dprint_pages.h
        api/debug/dprint_tensix.h api/debug/ring_buffer.h api/debug/pause.h ethernet/dataflow_api.h
        experimental/noc.h experimental/circular_buffer.h experimental/noc_semaphore.h
        experimental/core_local_mem.h experimental/endpoints.h experimental/tensor.h
        experimental/dataflow_buffer.h)
  file(CONFIGURE OUTPUT ${kernel_headers}/${header} CONTENT "#error Crosslane does not support <${header}>\n")
endforeach()
