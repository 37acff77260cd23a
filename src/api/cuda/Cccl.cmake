# NVIDIA's open-source Thrust, CUB and libcu++ are optional. If they are there, the toolkit has them.
set(CROSSLANE_CCCL ${PROJECT_SOURCE_DIR}/build/cccl CACHE PATH
    "Where pip has put the package nvidia-cuda-cccl")
file(GLOB cccl_headers CONFIGURE_DEPENDS ${CROSSLANE_CCCL}/nvidia/*/include/cccl)
set(toolkit_headers ${CROSSLANE_TOOLKIT}/include)

if(cccl_headers)
  file(GLOB parts ${cccl_headers}/*)
  file(COPY ${parts} ${cccl_headers}/../nv DESTINATION ${toolkit_headers})
  # Programs are written for older releases too, and for AMD's fork.
  function(extend_cccl header addition)
    file(APPEND ${toolkit_headers}/${header} "\n// Added by Crosslane.\n#include <${addition}>\n")
  endfunction()
  extend_cccl(thrust/iterator/zip_iterator.h thrust/tuple.h)
  extend_cccl(thrust/execution_policy.h thrust/system/hip/execution_policy.h)
  extend_cccl(cub/thread/thread_operators.cuh crosslane/host/cub_functors.h)
  extend_cccl(cub/cub.cuh crosslane/host/cub_iterators.h)
  foreach(name constant_input counting_input discard_output transform_input)
    file(CONFIGURE OUTPUT ${toolkit_headers}/cub/iterator/${name}_iterator.cuh
         CONTENT "#include <crosslane/host/cub_iterators.h>\n")
  endforeach()
  file(GLOB parts RELATIVE ${toolkit_headers}/cub ${toolkit_headers}/cub/*.cuh
       ${toolkit_headers}/cub/*/*.cuh)
  list(TRANSFORM parts REPLACE "cuh$" "hpp")
  foreach(part ${parts})
    file(CONFIGURE OUTPUT ${toolkit_headers}/hipcub/${part} CONTENT "#include <hipcub/hipcub.hpp>\n")
  endforeach()
  # CUDA 13 keeps them in this folder, so builds name it.
  file(CREATE_LINK . ${toolkit_headers}/cccl SYMBOLIC)
  file(GLOB notices ${CROSSLANE_CCCL}/*.dist-info/licenses/*)
  install(FILES ${notices} DESTINATION share/doc/crosslane/third-party/cccl)
else()
  foreach(header cub/cub.cuh cuda/atomic cuda/barrier cuda/functional cuda/pipeline cuda/std/atomic
          cuda/std/type_traits thrust/copy.h thrust/device_ptr.h thrust/device_vector.h
          thrust/execution_policy.h thrust/functional.h thrust/host_vector.h thrust/reduce.h
          thrust/scan.h thrust/sort.h thrust/transform.h)
    file(CONFIGURE OUTPUT ${toolkit_headers}/${header} CONTENT
         "#error \"this Crosslane was built without Thrust, CUB and libcu++; see its docs/libraries.md\"\n")
  endforeach()
endif()
