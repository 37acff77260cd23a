// Runs the binary of add.c, checks the sums, and prints its own peak memory in KiB.
#include <fstream>
#include <iostream>
#include <iterator>
#include <mncl/host/cl/cl.h>
#include <numeric>
#include <string>
#include <vector>

int main(int, char **argv) {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_EMU_MNCORE2, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);

  std::ifstream file(argv[1], std::ios::binary);
  const std::vector<unsigned char> binary(std::istreambuf_iterator<char>(file), {});
  const unsigned char *start = binary.data();
  const size_t length = binary.size();
  cl_program program =
      clCreateProgramWithBinary(context, 1, &device, &length, &start, nullptr, nullptr);
  cl_kernel kernel = clCreateKernel(program, "add", nullptr);

  std::vector<float> values(4096 * 8);
  std::iota(values.begin(), values.end(), 1.0F);
  const size_t bytes = values.size() * sizeof(float);
  cl_mem buffer = nullptr;
  for (cl_uint index = 0; index < 3; ++index) {
    buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, values.data(), nullptr);
    clSetKernelArg(kernel, index, sizeof(cl_mem), &buffer);
  }
  clEnqueueTask(queue, kernel, 0, nullptr, nullptr);
  std::vector<float> sums(values.size());
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, sums.data(), 0, nullptr, nullptr);
  for (size_t index = 0; index < sums.size(); ++index)
    if (sums[index] != 2 * values[index])
      return 1;

  // getrusage would count the memory of the process that started this one.
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word;)
    if (word == "VmHWM:" && status >> word)
      std::cout << word;
}
