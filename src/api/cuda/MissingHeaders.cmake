# Including one of these is an error that names the feature. Without them the message would be "file
# not found", or the compiler would find a vendor's header elsewhere on the system.
function(missing_headers feature)
  foreach(header ${ARGN})
    file(CONFIGURE OUTPUT ${CROSSLANE_TOOLKIT}/include/${header}
         CONTENT "#error \"Crosslane does not support ${feature} yet\"\n")
  endforeach()
endfunction()

missing_headers("rocWMMA" rocwmma/rocwmma.hpp)
missing_headers("4-bit and 6-bit floating point" cuda_fp4.h cuda_fp6.h)
missing_headers("graphics interoperation" hip/hip_gl_interop.h cudaGL.h cudaEGL.h cuda_egl_interop.h)
missing_headers("rocPRIM" rocprim/rocprim.hpp)
missing_headers("cuBLAS's first API; include cublas_v2.h" cublas.h)
missing_headers("cuBLASXt" cublasXt.h)
missing_headers("rocBLAS" rocblas/rocblas.h)
missing_headers("cuSOLVER and hipSOLVER" cusolverDn.h cusolverSp.h cusolverRf.h hipsolver/hipsolver.h)
missing_headers("cuDNN" cudnn.h)
missing_headers("NCCL and RCCL" nccl.h rccl/rccl.h)
missing_headers("NPP" npp.h)
missing_headers("nvJPEG" nvjpeg.h)
missing_headers("nvJitLink" nvJitLink.h)
