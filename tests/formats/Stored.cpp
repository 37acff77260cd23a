#include "workspace/Workspace.h"

namespace crosslane::cli {
namespace {

class Version1 : public Workspace {
protected:
  Version1() { output("cp \"$CHECKOUT\"/tests/formats/version1/* ."); }
};

TEST_F(Version1, AnObjectLinksAndRuns) { EXPECT_EQ(output("nvcc twice.o -run"), "42"); }

TEST_F(Version1, AnMnclBinaryRuns) { EXPECT_EQ(output("crosslane run answer.bin"), "42"); }

TEST_F(Version1, AModuleLoads) {
  write("host.c", R"(#include <cuda.h>
    int main(void) {
      CUcontext context;
      CUmodule module;
      CUfunction answer;
      return cuInit(0) || cuCtxCreate(&context, 0, 0) || cuModuleLoad(&module, "module.ptx") ||
             cuModuleGetFunction(&answer, module, "answer") ||
             cuLaunchKernel(answer, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0) || cuCtxSynchronize();
    })");
  EXPECT_EQ(output("crosslane run host.c"), "42");
}

TEST_F(Version1, AnOpenClBinaryRuns) {
  write("host.c", R"(#include <CL/cl.h>
    #include <stdio.h>
    static unsigned char bytes[1 << 16];
    int main(void) {
      const unsigned char *binary = bytes;
      const size_t length = fread(bytes, 1, sizeof bytes, stdin);
      cl_device_id device;
      clGetDeviceIDs(0, CL_DEVICE_TYPE_ALL, 1, &device, 0);
      cl_context context = clCreateContext(0, 1, &device, 0, 0, 0);
      cl_program program = clCreateProgramWithBinary(context, 1, &device, &length, &binary, 0, 0);
      clBuildProgram(program, 0, 0, 0, 0, 0);
      cl_kernel twice = clCreateKernel(program, "twice", 0);
      int value = 21;
      cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof value, &value, 0);
      cl_command_queue queue = clCreateCommandQueue(context, device, 0, 0);
      clSetKernelArg(twice, 0, sizeof buffer, &buffer);
      clEnqueueTask(queue, twice, 0, 0, 0);
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, 0, 0);
      printf("%d", value);
    })");
  EXPECT_EQ(output("crosslane run host.c <twice.clbin"), "42");
}

TEST_F(Version1, MetalsLibrariesRunAndItsObjectsLink) {
  write("host.cpp", R"(#include <Metal/Metal.hpp>
    #include <cstdio>
    int main(int, char **argv) {
      const auto text = [](const char *given) {
        return NS::String::string(given, NS::UTF8StringEncoding);
      };
      MTL::Device *device = MTL::CreateSystemDefaultDevice();
      NS::Error *error = nullptr;
      MTL::Function *twice = device->newLibrary(text(argv[1]), &error)->newFunction(text("twice"));
      const int value = 21;
      MTL::Buffer *buffer = device->newBuffer(&value, sizeof value, MTL::ResourceStorageModeShared);
      MTL::CommandBuffer *commands = device->newCommandQueue()->commandBuffer();
      MTL::ComputeCommandEncoder *encoder = commands->computeCommandEncoder();
      encoder->setComputePipelineState(device->newComputePipelineState(twice, &error));
      encoder->setBuffer(buffer, 0, 0);
      encoder->dispatchThreads({1, 1, 1}, {1, 1, 1});
      encoder->endEncoding();
      commands->commit();
      commands->waitUntilCompleted();
      std::printf("%d ", *static_cast<int *>(buffer->contents()));
    })");
  EXPECT_EQ(
      output("crosslane build -O0 host.cpp -o host; xcrun metallib twice.air -o new.metallib\n"
             "./host twice.metallib; ./host new.metallib"),
      "42 42 ");
}

} // namespace
} // namespace crosslane::cli
