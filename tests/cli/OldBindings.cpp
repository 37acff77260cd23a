#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

/// What programs for the bindings of OpenCL 1.1 and 1.2 do that opencl.hpp refuses.
constexpr const char *oldProgram = R"cpp(
#define __CL_ENABLE_EXCEPTIONS
#define __NO_STD_VECTOR
#include <CL/cl.hpp>
#include <cstdio>

const char text[] = "kernel void add(global int *x, int n, local int *t) { x[get_global_id(0)] += n; }";

cl::Program throughBinary(cl::Context &context, VECTOR_CLASS<cl::Device> &devices) {
  cl::Program first(context, cl::Program::Sources(1, std::make_pair(text, sizeof text)));
  first.compile();
  cl::Program linked = cl::linkProgram(cl::vector<cl::Program>(1, first));
  const std::vector<char *> binaries = linked.getInfo<CL_PROGRAM_BINARIES>();
  cl::Program second(context, devices, cl::Program::Binaries(
      1, std::make_pair(binaries[0], linked.getInfo<CL_PROGRAM_BINARY_SIZES>()[0])));
  delete[] binaries[0];
  second.build(devices);
  return second;
}

int main() {
  using namespace cl;
  using namespace std;
  Context context(CL_DEVICE_TYPE_DEFAULT);
  vector<Device> devices = context.getInfo<CL_CONTEXT_DEVICES>();
  CommandQueue queue(context, devices[0]);
  Program program = throughBinary(context, devices);
  vector<Kernel> kernels;
  program.createKernels(&kernels);
  Kernel kernel;
  kernel = kernels[0];
  const STRING_CLASS name = kernel.getInfo<CL_KERNEL_FUNCTION_NAME>();

  int values[4] = {0, 0, 0, 0};
  Buffer buffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values);
  KernelFunctor bound = kernel.bind(queue, NDRange(4), NullRange);
  vector<Event> events(1, bound(buffer, 1, __local(4)));
  KernelFunctor(Kernel(program, "add"), queue, NDRange(1), NDRange(2), NullRange)(
      buffer, 10, Local(4), &events).wait();
  make_kernel<Buffer &, int, LocalSpaceArg>(program, name)(
      EnqueueArgs(queue, NDRange(2)), buffer, 100, Local(4));
  kernel.setArg(0, buffer());
  kernel.setArg(1, 1000);
  queue.enqueueTask(kernel);
  queue.enqueueBarrier();

  cl::size_t<3> origin, region;
  region.push_back(sizeof values);
  region.push_back(1);
  region[2] = 1;
  queue.enqueueReadBufferRect(buffer, CL_TRUE, origin, origin, region, 0, 0, 0, 0, values);
  printf("%d %d %d %d", values[0], values[1], values[2], values[3]);
  try {
    Kernel(program, "absent");
  } catch (Error error) {
    printf(" %s %d", error.what(), error.err());
  }
})cpp";

using OldBindings = Workspace;

TEST_F(OldBindings, AProgramOfTheirTimeBuildsWithoutAWordAndRuns) {
  write("old.cpp", oldProgram);
  const Outcome outcome =
      shell("crosslane exec c++ -std=c++11 old.cpp -lOpenCL; crosslane run a.out");
  EXPECT_EQ(outcome.err, "");
  EXPECT_EQ(outcome.out, "1101 111 11 1 clCreateKernel -46");
}

} // namespace
} // namespace crosslane::cli
