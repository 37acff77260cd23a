#include "api/opencl/kernels/KernelObject.h"

using namespace crosslane;
using namespace crosslane::opencl;

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *code) {
  return boundary(code, [&] {
    Program &owner = Program::from(program);
    check(name != nullptr);
    return publish(make<KernelObject>(owner, name));
  });
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint capacity, cl_kernel *kernels,
                                cl_uint *count) {
  return boundary([&] {
    Program &owner = Program::from(program);
    const BuildState state = owner.state();
    const std::vector<KernelSignature> &signatures = state.executable()->signature().kernels;
    if (kernels) {
      check(capacity >= signatures.size());
      std::vector<Ref<KernelObject>> all;
      all.reserve(signatures.size());
      for (const KernelSignature &signature : signatures)
        all.push_back(make<KernelObject>(owner, signature.name));
      std::ranges::transform(all, kernels, publish<KernelObject>);
    }
    setIfWanted(count, signatures.size());
  });
}

cl_kernel clCloneKernel(cl_kernel kernel, cl_int *code) {
  return boundary(code, [&] { return publish(KernelObject::from(kernel).clone()); });
}

cl_int clRetainKernel(cl_kernel kernel) { return retainHandle<KernelObject>(kernel); }

cl_int clReleaseKernel(cl_kernel kernel) { return releaseHandle<KernelObject>(kernel); }
