#include "opencl/Fixture.h"

#include <cstdlib>
#include <filesystem>
#include <ranges>
#include <stdexcept>

namespace crosslane::test {

void succeed(cl_int code) {
  if (code != CL_SUCCESS)
    throw std::runtime_error("an OpenCL call returned " + std::to_string(code));
}

cl_platform_id thePlatform() {
  const std::filesystem::path tests = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  setenv("OCL_ICD_VENDORS", (tests / "../lib/libcrosslane-opencl.so").c_str(), /*overwrite=*/1);
  cl_platform_id platform = nullptr;
  succeed(clGetPlatformIDs(1, &platform, nullptr));
  return platform;
}

cl_device_id theDevice() {
  cl_device_id device = nullptr;
  succeed(clGetDeviceIDs(thePlatform(), CL_DEVICE_TYPE_ALL, 1, &device, nullptr));
  return device;
}

OpenClTest::OpenClTest() {
  context = own(created(clCreateContext, nullptr, 1, &device, nullptr, nullptr), clReleaseContext);
  queue = own(created(clCreateCommandQueue, context, device, 0), clReleaseCommandQueue);
}

OpenClTest::~OpenClTest() {
  for (const auto &release : std::views::reverse(releases))
    EXPECT_CL(release());
}

cl_program OpenClTest::programOf(const std::string &source) {
  const char *text = source.c_str();
  return own(created(clCreateProgramWithSource, context, 1, &text, nullptr), clReleaseProgram);
}

cl_program OpenClTest::build(const std::string &source, const std::string &options) {
  cl_program program = programOf(source);
  if (const cl_int code = clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr))
    throw std::runtime_error("the build returned " + std::to_string(code) + "\n" + logOf(program));
  return program;
}

std::string OpenClTest::logOf(cl_program program) {
  return infoText(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
}

cl_kernel OpenClTest::kernelOf(cl_program program, const char *name) {
  return own(created(clCreateKernel, program, name), clReleaseKernel);
}

cl_kernel OpenClTest::buildKernel(const std::string &source, const std::string &options) {
  return kernelOf(build(source, options), "k");
}

cl_mem OpenClTest::buffer(size_t bytes, cl_mem_flags flags, void *host) {
  return own(created(clCreateBuffer, context, flags, bytes, host), clReleaseMemObject);
}

void OpenClTest::run(cl_kernel kernel, const std::vector<size_t> &global,
                     const std::vector<size_t> &local) {
  succeed(clEnqueueNDRangeKernel(queue, kernel, global.size(), nullptr, global.data(),
                                 local.empty() ? nullptr : local.data(), 0, nullptr, nullptr));
  succeed(clFinish(queue));
}

} // namespace crosslane::test
