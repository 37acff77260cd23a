// Exits while another thread is unloading kernels.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <atomic>
#include <thread>
#include <vector>

std::atomic<int> released = 0;

int main() {
  const char *source = "kernel void idle() {}";
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);

  std::vector<cl_kernel> kernels(20);
  for (cl_kernel &kernel : kernels) {
    cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
    kernel = clCreateKernel(program, "idle", nullptr);
    clReleaseProgram(program);
    const size_t one = 1;
    if (clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr, nullptr) != 0)
      return 1;
  }
  clFinish(queue);

  std::thread([kernels] {
    for (cl_kernel kernel : kernels) {
      clReleaseKernel(kernel);
      ++released;
    }
  }).detach();
  while (released < 2)
    std::this_thread::yield();
}
