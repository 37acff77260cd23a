# Including one of these is an error that names the feature. Without them the message would be "file
# not found", or the compiler would find a vendor's header elsewhere on the system.
function(missing_headers feature)
  foreach(header ${ARGN})
    file(CONFIGURE OUTPUT ${CROSSLANE_TOOLKIT}/include/${header}
         CONTENT "#error \"Crosslane does not support ${feature} yet\"\n")
  endforeach()
endfunction()

missing_headers("cooperative groups" cooperative_groups.h cooperative_groups/reduce.h
                cooperative_groups/scan.h cooperative_groups/memcpy_async.h
                hip/hip_cooperative_groups.h)
missing_headers("tensor core operations" mma.h rocwmma/rocwmma.hpp)
missing_headers("8-bit floating point" cuda_fp8.h hip/hip_fp8.h)
missing_headers("asynchronous pipelines" cuda_pipeline.h cuda/pipeline cuda/barrier)
missing_headers("graphics interoperation" cuda_gl_interop.h hip/hip_gl_interop.h)
missing_headers("compiling at run time (NVRTC, hipRTC)" nvrtc.h hip/hiprtc.h)
missing_headers("libcu++" cuda/atomic cuda/functional cuda/std/atomic cuda/std/type_traits)
missing_headers("Thrust" thrust/device_vector.h thrust/host_vector.h thrust/device_ptr.h
                thrust/execution_policy.h thrust/functional.h thrust/copy.h thrust/reduce.h
                thrust/scan.h thrust/sort.h thrust/transform.h)
missing_headers("CUB" cub/cub.cuh hipcub/hipcub.hpp rocprim/rocprim.hpp)
missing_headers("cuBLAS and hipBLAS" cublas.h cublas_v2.h cublasLt.h hipblas/hipblas.h)
missing_headers("cuSPARSE and hipSPARSE" cusparse.h hipsparse/hipsparse.h)
missing_headers("cuRAND and hipRAND" curand.h curand_kernel.h hiprand/hiprand.h
                hiprand/hiprand_kernel.h)
missing_headers("cuFFT and hipFFT" cufft.h cufftXt.h hipfft/hipfft.h)
missing_headers("cuSOLVER and hipSOLVER" cusolverDn.h cusolverSp.h hipsolver/hipsolver.h)
missing_headers("cuDNN" cudnn.h)
missing_headers("NCCL and RCCL" nccl.h rccl/rccl.h)
