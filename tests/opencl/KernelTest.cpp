#include "opencl/Fixture.h"

namespace crosslane::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Kernels : public OpenClTest {
protected:
  template <typename Handle> static cl_int trySet(cl_kernel kernel, cl_uint index, Handle handle) {
    return clSetKernelArg(kernel, index, sizeof(void *), &handle);
  }

  static cl_int tryRun(cl_command_queue on, cl_kernel kernel) {
    return clEnqueueTask(on, kernel, 0, nullptr, nullptr);
  }

  cl_mem image(cl_mem_flags flags, cl_mem_object_type type = CL_MEM_OBJECT_IMAGE2D) {
    const cl_image_format format{CL_RGBA, CL_FLOAT};
    const cl_image_desc shape{.image_type = type, .image_width = 2, .image_height = 2};
    return own(created(clCreateImage, context, flags, &format, &shape, nullptr),
               clReleaseMemObject);
  }

  static constexpr const char *storesValue = "kernel void k(global int *p, int n) { *p = n; }";
};

TEST_F(Kernels, AreAllCreatedAtOnce) {
  cl_program program = build("kernel void a() {} void helper() {} kernel void b() {}");
  EXPECT_EQ(infoText(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), "a;b");
  cl_kernel kernels[2];
  EXPECT_EQ(clCreateKernelsInProgram(program, 1, kernels, nullptr), CL_INVALID_VALUE);
  ASSERT_CL(clCreateKernelsInProgram(program, 2, kernels, nullptr));
  EXPECT_EQ(infoText(clGetKernelInfo, own(kernels[0], clReleaseKernel), CL_KERNEL_FUNCTION_NAME),
            "a");
  EXPECT_EQ(info<cl_program>(clGetKernelInfo, own(kernels[1], clReleaseKernel), CL_KERNEL_PROGRAM),
            program);
}

TEST_F(Kernels, ACloneStartsWithTheArgumentsAndThenGoesItsOwnWay) {
  cl_kernel kernel = buildKernel(storesValue);
  cl_mem out = bufferOf<int>({0});
  setArguments(kernel, out, 1);
  cl_kernel clone = own(created(clCloneKernel, kernel), clReleaseKernel);
  setArguments(kernel, out, 2);
  run(clone, {1});
  EXPECT_THAT(read<int>(out), ElementsAre(1));
}

TEST_F(Kernels, ARefusedArgumentLeavesTheOneBefore) {
  cl_kernel kernel = buildKernel(storesValue);
  cl_mem out = bufferOf<int>({0});
  setArguments(kernel, out, 5);
  const cl_long wide = 6;
  EXPECT_EQ(clSetKernelArg(kernel, 2, sizeof wide, &wide), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(clSetKernelArg(kernel, 1, sizeof wide, &wide), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel, 1, 4, nullptr), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(clSetKernelArg(kernel, 0, 4, &out), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(trySet(kernel, 0, wide), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(trySet(kernel, 0, queue), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(trySet(kernel, 0, image(0)), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clSetKernelArgSVMPointer(kernel, 1, &wide), CL_INVALID_ARG_VALUE);
  run(kernel, {1});
  EXPECT_THAT(read<int>(out), ElementsAre(5));
}

TEST_F(Kernels, TakeNullBuffersAndHostPointers) {
  SKIP_ON_GPU("it shares only what clSVMAlloc gives, and has no atomics with the host");
  cl_kernel kernel = buildKernel(
      "kernel void k(global int *a, constant int *b, global int *n) { *n = !a + 2 * !b; }");
  int result = 0;
  ASSERT_CL(trySet(kernel, 0, nullptr));
  ASSERT_CL(clSetKernelArg(kernel, 1, sizeof(cl_mem), nullptr));
  ASSERT_CL(clSetKernelArgSVMPointer(kernel, 2, &result));
  run(kernel, {1});
  EXPECT_EQ(result, 3);
}

TEST_F(Kernels, DoNotOwnTheirBuffersAndSayWhichIsMissing) {
  std::string heard;
  const auto listen = [](const char *message, const void *, size_t, void *text) {
    *static_cast<std::string *>(text) = message;
  };
  context = own(created(clCreateContext, nullptr, 1, &device, listen, &heard), clReleaseContext);
  queue = own(created(clCreateCommandQueue, context, device, 0), clReleaseCommandQueue);
  cl_kernel kernel = buildKernel(storesValue);
  cl_mem gone = created(clCreateBuffer, context, 0, 4, nullptr);
  setArguments(kernel, gone);
  EXPECT_EQ(tryRun(queue, kernel), CL_INVALID_KERNEL_ARGS);
  EXPECT_EQ(heard, "argument 1 ('n') of kernel 'k' is not set");

  setArguments(kernel, gone, 1);
  ASSERT_CL(clReleaseMemObject(gone));
  EXPECT_EQ(trySet(kernel, 0, gone), CL_INVALID_MEM_OBJECT);
  for (int count = 0; count < 3000; ++count) // One of them gets the same handle.
    ASSERT_CL(clReleaseMemObject(created(clCreateBuffer, context, 0, 4, nullptr)));
  EXPECT_EQ(tryRun(queue, kernel), CL_INVALID_KERNEL_ARGS);
  EXPECT_THAT(heard, HasSubstr("('p') of kernel 'k' has been released"));
}

TEST_F(Kernels, RefuseObjectsOfAnotherContext) {
  cl_kernel kernel = buildKernel(storesValue);
  context = own(created(clCreateContext, nullptr, 1, &device, nullptr, nullptr), clReleaseContext);
  EXPECT_EQ(trySet(kernel, 0, buffer(4)), CL_INVALID_CONTEXT);
}

TEST_F(Kernels, LocalArgumentsAreAlignedApartAndMayFillTheReportedSize) {
  cl_kernel kernel = buildKernel(R"(
    kernel void k(global int *out, local char *a, local char *b, int last) {
      a[0] = 1; b[0] = 2; b[last] = 3;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[0] = a[0]; out[1] = b[0]; out[2] = b[last]; out[3] = (size_t)b % 128;
    })");
  const auto most = info<cl_ulong>(clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE);
  cl_mem out = buffer(4 * sizeof(int));
  setArguments(kernel, out, Local{1}, Local{most - 1}, static_cast<int>(most - 2));
  EXPECT_EQ(info<cl_ulong>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE),
            most);
  run(kernel, {1});
  EXPECT_THAT(read<int>(out), ElementsAre(1, 2, 3, 0));

  for (const size_t tooMuch : {most, SIZE_MAX}) {
    setArguments(kernel, out, Local{1}, Local{tooMuch});
    EXPECT_EQ(tryRun(queue, kernel), CL_OUT_OF_RESOURCES);
  }
  EXPECT_EQ(clSetKernelArg(kernel, 1, 0, nullptr), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(trySet(kernel, 1, out), CL_INVALID_ARG_VALUE);
}

TEST_F(Kernels, ImagesMustHaveTheDeclaredTypeAndAccess) {
  cl_kernel kernel = buildKernel(R"(
    typedef image2d_t picture;
    kernel void k(picture in, write_only image2d_t out, image2d_depth_t depth, sampler_t s) {})");
  EXPECT_CL(trySet(kernel, 0, image(CL_MEM_READ_ONLY)));
  EXPECT_CL(trySet(kernel, 1, image(CL_MEM_READ_WRITE)));
  EXPECT_EQ(trySet(kernel, 0, image(CL_MEM_WRITE_ONLY)), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(trySet(kernel, 1, image(CL_MEM_READ_ONLY)), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(trySet(kernel, 1, image(0, CL_MEM_OBJECT_IMAGE1D)), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(trySet(kernel, 2, image(0)), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(trySet(kernel, 0, buffer(64)), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(trySet(kernel, 0, nullptr), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(trySet(kernel, 3, image(0)), CL_INVALID_SAMPLER);
}

TEST_F(Kernels, ACounterNeedsABufferThatHoldsIt) {
  cl_kernel kernel = buildKernel("#pragma OPENCL EXTENSION cl_ext_atomic_counters_32 : enable\n"
                                 "kernel void k(counter32_t n) { atomic_inc(n); }");
  EXPECT_EQ(trySet(kernel, 0, nullptr), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(trySet(kernel, 0, buffer(2)), CL_INVALID_MEM_OBJECT);
  cl_mem counter = bufferOf<int>({10});
  setArguments(kernel, counter);
  run(kernel, {100});
  EXPECT_THAT(read<int>(counter), ElementsAre(110));
}

TEST_F(Kernels, DescribeTheirParameters) {
  cl_kernel kernel = buildKernel("kernel void k(global const unsigned int *restrict in, "
                                 "write_only image2d_t picture, float4 scale) {}",
                                 "-cl-kernel-arg-info");
  const auto qualifier = [&](cl_uint index, cl_kernel_arg_info name) {
    return info<cl_uint>(clGetKernelArgInfo, kernel, index, name);
  };
  EXPECT_EQ(infoText(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_NAME), "uint*");
  EXPECT_EQ(infoText(clGetKernelArgInfo, kernel, 2, CL_KERNEL_ARG_NAME), "scale");
  EXPECT_EQ(info<cl_bitfield>(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
            CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT);
  EXPECT_EQ(qualifier(0, CL_KERNEL_ARG_ADDRESS_QUALIFIER), CL_KERNEL_ARG_ADDRESS_GLOBAL);
  EXPECT_EQ(qualifier(2, CL_KERNEL_ARG_ADDRESS_QUALIFIER), CL_KERNEL_ARG_ADDRESS_PRIVATE);
  EXPECT_EQ(qualifier(0, CL_KERNEL_ARG_ACCESS_QUALIFIER), CL_KERNEL_ARG_ACCESS_NONE);
  EXPECT_EQ(qualifier(1, CL_KERNEL_ARG_ACCESS_QUALIFIER), CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
}

TEST_F(Kernels, DescribeNoParametersUnlessTheBuildAsked) {
  size_t size = 0;
  EXPECT_EQ(clGetKernelArgInfo(buildKernel(storesValue), 0, CL_KERNEL_ARG_NAME, 0, nullptr, &size),
            CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
}

TEST_F(Kernels, ReportTheGroupThatTheyRequire) {
  cl_kernel kernel = buildKernel("kernel __attribute__((reqd_work_group_size(4,3,2))) void k() {}");
  EXPECT_THAT(infoList<size_t>(clGetKernelWorkGroupInfo, kernel, nullptr,
                               CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
              ElementsAre(4, 3, 2));
  EXPECT_EQ(info<size_t>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_WORK_GROUP_SIZE), 24U);
}

TEST_F(Kernels, TheSuggestedGroupIsTheOneThatALaunchChooses) {
  const auto suggest = reinterpret_cast<clGetKernelSuggestedLocalWorkSizeKHR_fn>(
      clGetExtensionFunctionAddressForPlatform(thePlatform(),
                                               "clGetKernelSuggestedLocalWorkSizeKHR"));
  cl_kernel kernel = buildKernel(R"(
    kernel void k(global ulong *out) {
      if (get_global_id(1) == 0 && get_global_id(0) < 2)
        out[get_global_id(0)] = get_local_size(get_global_id(0));
    })");
  cl_mem out = buffer(2 * sizeof(size_t));
  setArguments(kernel, out);
  const std::vector<size_t> global = {120, 48};
  std::vector<size_t> group(2);
  ASSERT_CL(suggest(queue, kernel, 2, nullptr, global.data(), group.data()));
  run(kernel, global);
  EXPECT_EQ(read<size_t>(out), group);
  EXPECT_EQ(suggest(queue, kernel, 2, nullptr, nullptr, group.data()), CL_INVALID_GLOBAL_WORK_SIZE);
}

TEST_F(Kernels, SubGroupQueriesAgreeWithWhatTheKernelSees) {
  cl_kernel kernel = buildKernel("kernel void k(global ulong *out) { out[0] = "
                                 "get_max_sub_group_size(); out[1] = get_num_sub_groups(); }",
                                 "-cl-std=CL3.0");
  cl_mem out = buffer(2 * sizeof(size_t));
  setArguments(kernel, out);
  const auto ask = [&](cl_kernel_sub_group_info name, const std::vector<size_t> &input) {
    return infoList<size_t>(clGetKernelSubGroupInfo, kernel, device, name,
                            input.size() * sizeof(size_t), input.data());
  };
  for (const std::vector<size_t> &group : {std::vector<size_t>{5}, {11, 6}}) {
    run(kernel, group, group);
    EXPECT_THAT(read<size_t>(out),
                ElementsAre(ask(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, group)[0],
                            ask(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, group)[0]));
  }
  EXPECT_THAT(ask(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, {3}), ElementsAre(96, 1, 1));
  EXPECT_THAT(ask(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, {33}), ElementsAre(0, 0, 0));
}

} // namespace
} // namespace crosslane::test
