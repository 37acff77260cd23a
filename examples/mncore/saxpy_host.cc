// The host of saxpy.c. Either of these runs the two:
//
//   crosslane run saxpy.c saxpy_host.cc
//   mnclc saxpy.c -o saxpy.bin && c++ saxpy_host.cc $(pkg-config --cflags --libs mncl) && ./a.out
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <mncl/host/cl/cl.h>
#include <vector>

static void require(cl_int status, const char *step) {
  if (status != CL_SUCCESS) {
    std::fprintf(stderr, "cannot %s: error %d\n", step, status);
    std::exit(1);
  }
}

int main() {
  cl_int status;
  cl_context context =
      clCreateContextFromType(nullptr, CL_DEVICE_TYPE_ACCELERATOR, nullptr, nullptr, &status);
  require(status, "find a board");
  cl_device_id device;
  clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  std::ifstream file("saxpy.bin", std::ios::binary);
  const std::vector<unsigned char> binary(std::istreambuf_iterator<char>(file), {});
  const unsigned char *start = binary.data();
  const size_t length = binary.size();
  cl_program program =
      clCreateProgramWithBinary(context, 1, &device, &length, &start, nullptr, &status);
  require(status, "load saxpy.bin");
  cl_kernel kernel = clCreateKernel(program, "saxpy", nullptr);

  const float a = 2.5f;
  std::vector<float> x(4096 * 32), y(x.size(), 1);
  for (size_t i = 0; i < x.size(); ++i)
    x[i] = i;
  const size_t bytes = x.size() * sizeof(float);
  cl_mem xBuffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, x.data(), nullptr);
  cl_mem yBuffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, y.data(), nullptr);
  clSetKernelArg(kernel, 0, sizeof a, &a);
  clSetKernelArg(kernel, 1, sizeof xBuffer, &xBuffer);
  clSetKernelArg(kernel, 2, sizeof yBuffer, &yBuffer);
  require(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), "launch the kernel");
  require(clEnqueueReadBuffer(queue, yBuffer, CL_TRUE, 0, bytes, y.data(), 0, nullptr, nullptr),
          "read the result");

  size_t right = 0;
  for (size_t i = 0; i < x.size(); ++i)
    right += y[i] == a * x[i] + 1;
  std::printf("%g * %g + 1 = %g\n%zu of %zu are right\n", a, x[100], y[100], right, x.size());

  clReleaseMemObject(xBuffer);
  clReleaseMemObject(yBuffer);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return right != x.size();
}
