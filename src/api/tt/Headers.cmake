# The paths by which hosts include the API.
function(metalium_header path text)
  file(CONFIGURE OUTPUT ${metalium}/include/${path} CONTENT "${text}\n")
endfunction()

set(current "#include <crosslane/tt/metalium.h>")
foreach(name allocator allocator_types assert base_types bfloat4 bfloat8 buffer
        buffer_distribution_spec buffer_constants buffer_types circular_buffer
        circular_buffer_config circular_buffer_types command_queue constants core_coord data_types
        device device_impl dispatch_core_common distributed event global_semaphore hal hal_types
        host_api kernel kernel_types logger math mesh_buffer mesh_command_queue mesh_config
        mesh_coord mesh_device mesh_event mesh_trace_id mesh_workload program runtime_args_data
        semaphore shape shape2d sub_device sub_device_types system_mesh tensor_accessor_args tile
        tilize_utils tt_align tt_backend_api_types tt_metal util work_split)
  metalium_header(tt-metalium/${name}.hpp ${current})
endforeach()
metalium_header(tt-metalium/bfloat16.hpp "${current}\n#include <random>")
foreach(path tt-metalium/circular_buffer_constants.h tt_stl/assert.hpp tt_stl/span.hpp
        tt-logger/tt-logger.hpp umd/device/types/xy_pair.hpp umd/device/types/arch.hpp
        umd/device/tt_xy_pair.h hostdevcommon/common_values.hpp hostdevcommon/kernel_structs.h)
  metalium_header(${path} ${current})
endforeach()

foreach(path host_api.hpp detail/tt_metal.hpp detail/util.hpp common/assert.hpp common/base_types.hpp
        common/bfloat16.hpp common/bfloat4.hpp common/bfloat8.hpp common/constants.hpp
        common/core_coord.h common/core_coord.hpp common/logger.hpp common/math.hpp
        common/test_tiles.hpp common/tilize_untilize.hpp common/tt_backend_api_types.hpp
        common/work_split.hpp impl/buffers/buffer.hpp impl/buffers/circular_buffer.hpp
        impl/buffers/semaphore.hpp impl/device/device.hpp impl/dispatch/command_queue.hpp
        impl/event/event.hpp impl/kernels/kernel.hpp impl/kernels/kernel_types.hpp
        impl/program/program.hpp third_party/umd/device/tt_xy_pair.h)
  metalium_header(${path} "#include <crosslane/tt/metalium_2024.h>")
  metalium_header(tt_metal/${path} "#include <crosslane/tt/metalium_2024.h>")
endforeach()

foreach(folder magic_enum third_party/magic_enum tt_metal/third_party/magic_enum)
  metalium_header(${folder}/magic_enum.hpp "#include <crosslane/tt/magic_enum.h>")
endforeach()

foreach(name cluster control_plane device_pool distributed_context distributed_host_buffer fabric
        fabric_types global_circular_buffer graph_tracking host_buffer memory_reporter
        mesh_device_view mesh_graph mesh_socket program_cache program_descriptors tt_metal_profiler)
  metalium_header(tt-metalium/${name}.hpp "#error Crosslane does not support <tt-metalium/${name}.hpp>")
endforeach()
