// C++ for OpenCL: templates, lambdas and a class that the host shares, in a program of several
// files, through Khronos's C++ bindings with exceptions.
//
//   crosslane run examples/opencl/statistics/main.cpp

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include "summary.h"

#include <CL/opencl.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <numeric>

namespace {

constexpr size_t groupSize = 64;
constexpr size_t groupCount = 16;

cl::Program compile(const std::filesystem::path &file) {
  std::ifstream stream(file);
  if (!stream)
    throw std::runtime_error("cannot read " + file.string());
  cl::Program unit(std::string(std::istreambuf_iterator<char>(stream), {}));
  unit.compile(("-cl-std=CLC++2021 -I \"" + file.parent_path().string() + '"').c_str());
  return unit;
}

/// Runs a kernel over the numbers from 1 up, and merges what its work-groups found.
template <typename T> void report(const cl::Program &program, const char *name) {
  std::vector<T> values(groupCount * groupSize);
  std::iota(values.begin(), values.end(), T{1});
  std::vector<Summary<T>> groups(groupCount);
  const cl::Buffer input(values.begin(), values.end(), /*readOnly=*/true);
  const cl::Buffer output(CL_MEM_WRITE_ONLY, groups.size() * sizeof groups[0]);

  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::LocalSpaceArg> kernel(program, name);
  kernel(cl::EnqueueArgs(cl::NDRange(values.size()), cl::NDRange(groupSize)), input, output,
         cl::Local(groupSize * sizeof groups[0]));
  cl::copy(output, groups.begin(), groups.end());

  const Summary<T> all = std::accumulate(groups.begin() + 1, groups.end(), groups.front());
  std::cout << name << ": from " << all.least << " to " << all.greatest << ", in all " << all.sum
            << '\n';
}

} // namespace

int main(int, char **argv) try {
  const auto folder = std::filesystem::absolute(argv[0]).parent_path();
  const cl::Program program =
      cl::linkProgram(compile(folder / "kernels.clcpp"), compile(folder / "reduce.clcpp"));
  report<int>(program, "summariseValues");
  report<float>(program, "summariseRoots");
} catch (const cl::BuildError &error) {
  for (const auto &[device, log] : error.getBuildLog())
    std::cerr << log;
  return 1;
} catch (const cl::Error &error) {
  std::cerr << error.what() << " failed with error " << error.err() << '\n';
  return 1;
} catch (const std::exception &error) {
  std::cerr << error.what() << '\n';
  return 1;
}
