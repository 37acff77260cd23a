#define CL_TARGET_OPENCL_VERSION 120
#include "Device.h"

#include <CL/cl.h>
#include <fstream>
#include <map>
#include <stdexcept>

namespace crosslane::bench {
namespace {

void check(cl_int code, const char *action) {
  if (code != CL_SUCCESS)
    throw std::runtime_error(std::string(action) + " gave OpenCL error " + std::to_string(code));
}

/// Calls a function whose last parameter receives the error code.
auto create(const char *action, auto function, auto... arguments) {
  cl_int code = CL_SUCCESS;
  const auto object = function(arguments..., &code);
  check(code, action);
  return object;
}

std::string textInfo(auto query, auto... subject) {
  size_t bytes = 0;
  check(query(subject..., 0, nullptr, &bytes), "a query");
  std::string text(bytes, '\0');
  check(query(subject..., bytes, text.data(), nullptr), "a query");
  return text.substr(0, text.find('\0'));
}

/// Its context, queue and programs last until the process ends.
class OpenClDevice final : public Device {
public:
  OpenClDevice() {
    check(clGetPlatformIDs(1, &platform, nullptr), "finding a platform");
    const char *wanted = std::getenv("CROSSLANE_DEVICE");
    const bool isGpu = wanted && std::string_view(wanted) == "nvidia";
    check(clGetDeviceIDs(platform, isGpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU, 1, &device,
                         nullptr),
          isGpu ? "finding a GPU" : "finding a CPU");
    context = create("making a context", clCreateContext, nullptr, 1, &device, nullptr, nullptr);
    queue = create("making a queue", clCreateCommandQueue, context, device, 0);
  }

  std::string description() override {
    return textInfo(clGetPlatformInfo, platform, CL_PLATFORM_NAME) + " " +
           textInfo(clGetDeviceInfo, device, CL_DRIVER_VERSION);
  }

  void load(const std::string &path) override {
    std::string source;
    if (!std::getline(std::ifstream(path), source, '\0'))
      throw std::runtime_error("cannot read " + path);
    const char *text = source.c_str();
    program = create("making a program", clCreateProgramWithSource, context, 1, &text, nullptr);
    if (clBuildProgram(program, 1, &device, "", nullptr, nullptr) != CL_SUCCESS)
      throw std::runtime_error("the build failed:\n" + textInfo(clGetProgramBuildInfo, program,
                                                                device, CL_PROGRAM_BUILD_LOG));
    kernels.clear();
  }

  Buffer allocate(size_t bytes) override {
    return {create("allocating", clCreateBuffer, context, CL_MEM_READ_WRITE, bytes, nullptr),
            bytes};
  }

  void release(Buffer buffer) noexcept override { clReleaseMemObject(memoryOf(buffer)); }

  void write(Buffer to, const void *from) override {
    check(
        clEnqueueWriteBuffer(queue, memoryOf(to), CL_TRUE, 0, to.bytes, from, 0, nullptr, nullptr),
        "writing");
  }

  void read(void *to, Buffer from) override {
    check(
        clEnqueueReadBuffer(queue, memoryOf(from), CL_TRUE, 0, from.bytes, to, 0, nullptr, nullptr),
        "reading");
  }

  void enqueue(const Launch &launch) override {
    cl_kernel &kernel = kernels[launch.kernel];
    if (kernel == nullptr)
      kernel = create("making a kernel", clCreateKernel, program, launch.kernel.c_str());
    for (cl_uint index = 0; const Argument &argument : launch.arguments)
      check(clSetKernelArg(kernel, index++, argument.bytes,
                           argument.isLocal ? nullptr : &argument.value),
            "an argument");

    const bool hasGroup = launch.group.x != anyGroup;
    const size_t local[] = {hasGroup ? launch.group.x : 1, launch.group.y};
    const size_t global[] = {divideRoundingUp(launch.items.x, local[0]) * local[0],
                             divideRoundingUp(launch.items.y, local[1]) * local[1]};
    check(clEnqueueNDRangeKernel(queue, kernel, global[1] == 1 ? 1 : 2, nullptr, global,
                                 hasGroup ? local : nullptr, 0, nullptr, nullptr),
          "a launch");
  }

  void finish() override { check(clFinish(queue), "waiting"); }

  std::function<void()> copier(size_t bytes, bool isPinned, bool toDevice) override {
    if (!isPinned)
      return copierOf(allocate(bytes), pageable(bytes), toDevice);
    cl_mem pinned =
        create("allocating", clCreateBuffer, context, CL_MEM_ALLOC_HOST_PTR, bytes, nullptr);
    void *host = create("mapping", clEnqueueMapBuffer, queue, pinned, CL_TRUE,
                        CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr);
    return copierOf(allocate(bytes), host, toDevice);
  }

private:
  static cl_mem memoryOf(Buffer buffer) { return static_cast<cl_mem>(buffer.handle); }

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;
  cl_program program = nullptr;
  std::map<std::string, cl_kernel> kernels;
};

} // namespace

std::unique_ptr<Device> openClDevice() { return std::make_unique<OpenClDevice>(); }

} // namespace crosslane::bench
