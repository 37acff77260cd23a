// AMD's static C++ in kernels (-x clc++), as programs of its time used it: templated and overloaded
// kernels, a host class as an argument, an atomic counter, and the C++ bindings of OpenCL 1.2.
//
//   crosslane run examples/opencl/amd/main.cpp

#define __CL_ENABLE_EXCEPTIONS
#include "range.h"

#include <CL/cl.hpp>
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

constexpr size_t count = 100;

std::string readFile(const std::filesystem::path &file) {
  std::ifstream stream(file);
  if (!stream)
    throw std::runtime_error("cannot read " + file.string());
  return {std::istreambuf_iterator<char>(stream), {}};
}

/// One program of two files, each given as a pointer and a length.
cl::Program build(const std::filesystem::path &folder) {
  const std::string range = readFile(folder / "range.h");
  const std::string kernels = readFile(folder / "kernels.cl");
  const cl::Program::Sources sources = {{range.data(), range.size()},
                                        {kernels.data(), kernels.size()}};
  cl::Program program(cl::Context::getDefault(), sources);
  try {
    program.build("-x clc++");
  } catch (const cl::Error &) {
    std::cerr << program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(cl::Device::getDefault());
    throw;
  }
  return program;
}

template <typename T> cl::Buffer makeSquares(const cl::Program &program, const std::string &type) {
  const cl::Buffer values(CL_MEM_READ_WRITE, count * sizeof(T));
  for (const std::string step : {"number", "square"})
    cl::make_kernel<cl::Buffer>(program, step + type)(cl::EnqueueArgs(cl::NDRange(count)), values);
  return values;
}

std::vector<int> keep(const cl::Program &program, const cl::Buffer &values, Range range) {
  cl_uint keptCount = 0;
  const cl::Buffer counter(CL_MEM_COPY_HOST_PTR, sizeof keptCount, &keptCount);
  const cl::Buffer kept(CL_MEM_WRITE_ONLY, count * sizeof(int));
  cl::make_kernel<cl::Buffer, Range, cl::Buffer, cl::Buffer> kernel(program, "keep");
  kernel(cl::EnqueueArgs(cl::NDRange(count)), values, range, kept, counter);

  cl::copy(counter, &keptCount, &keptCount + 1);
  std::vector<int> result(keptCount);
  cl::copy(kept, result.begin(), result.end());
  std::sort(result.begin(), result.end()); // Work-items reach the counter in any order.
  return result;
}

} // namespace

int main(int, char **argv) try {
  const cl::Program program = build(std::filesystem::absolute(argv[0]).parent_path());

  std::cout << "Squares from 50 to 150:";
  for (const int square : keep(program, makeSquares<cl_int>(program, "Int"), Range(50, 150)))
    std::cout << ' ' << square;

  std::vector<float> quarters(4 * count);
  cl::copy(makeSquares<cl_float4>(program, "Float4"), quarters.begin(), quarters.end());
  std::cout << "\n2.5 squared is " << quarters[10] << '\n';
} catch (const cl::Error &error) {
  std::cerr << error.what() << " failed with error " << error.err() << '\n';
  return 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
