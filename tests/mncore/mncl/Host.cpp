#include "ir/MnclBinary.h"
#include "mncore/mncl/Fixture.h"

#include <numeric>

namespace crosslane::mncl {
namespace {

using Host = Fixture;
using testing::internal::CaptureStderr;
using testing::internal::GetCapturedStderr;

TEST_F(Host, AnAcceleratorIsTheModelAndAGpuIsNot) {
  cl_platform_id platform = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  cl_device_id found = nullptr;
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ACCELERATOR, 1, &found, nullptr), CL_SUCCESS);
  EXPECT_EQ(found, device);
  EXPECT_EQ(clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &found, nullptr), CL_DEVICE_NOT_FOUND);
  std::array<char, 16> name{};
  clGetDeviceInfo(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr);
  EXPECT_STREQ(name.data(), "emu2");
}

TEST_F(Host, TransfersTakeAnyRangeOfBytes) {
  std::vector<uint8_t> expected(3000), part(1001), actual(expected.size());
  std::iota(part.begin(), part.end(), 1);
  cl_mem buffer = bufferOf(LongWords(expected.size() / 8));
  const uint16_t pattern = 0x0707;
  clEnqueueFillBuffer(queue, buffer, &pattern, 2, 2, 1500, 0, nullptr, nullptr);
  std::fill_n(&expected[2], 1500, 7);
  clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 125, part.size(), part.data(), 0, nullptr, nullptr);
  std::ranges::copy(part, &expected[125]);
  clEnqueueCopyBuffer(queue, buffer, buffer, 3, 1995, 1005, 0, nullptr, nullptr);
  std::copy_n(&expected[3], 1005, &expected[1995]);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 1, 2999, &actual[1], 0, nullptr, nullptr);
  EXPECT_EQ(actual, expected);
  EXPECT_EQ(
      clEnqueueReadBuffer(queue, buffer, CL_TRUE, 2, 2999, actual.data(), 0, nullptr, nullptr),
      CL_INVALID_VALUE);
}

TEST_F(Host, ALaunchWaitsForItsEventsAndKeepsItsArguments) {
  cl_kernel kernel = build(R"(
    NO_MANGLING void k(DRAM u64 *to, u64 value) {
      const u64x4 own = value;
      __builtin_gather(&own, 32, to, NUM_PE * 32);
    })");
  cl_mem to = bufferOf(LongWords(blockLength));
  uint64_t value = 11;
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &to);
  clSetKernelArg(kernel, 1, sizeof value, &value);
  cl_event gate = clCreateUserEvent(context, nullptr);
  cl_event done = nullptr;
  ASSERT_EQ(clEnqueueTask(queue, kernel, 1, &gate, &done), CL_SUCCESS);
  clSetKernelArg(kernel, 1, sizeof value, &++value);
  cl_int status = 0;
  clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  EXPECT_EQ(status, CL_QUEUED);
  clSetUserEventStatus(gate, CL_COMPLETE);
  EXPECT_EQ(contentsOf(to), LongWords(blockLength, 11));
  clReleaseEvent(gate);
  clReleaseEvent(done);
}

TEST_F(Host, BadArgumentsAndNamesAreRefused) {
  cl_kernel kernel = build("NO_MANGLING void k(DRAM u64 *to, f32 x) {}");
  const double wide = 1;
  EXPECT_EQ(clSetKernelArg(kernel, 1, sizeof wide, &wide), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel, 0, sizeof wide, &wide), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clSetKernelArg(kernel, 2, sizeof wide, &wide), CL_INVALID_ARG_INDEX);
  CaptureStderr();
  EXPECT_EQ(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_INVALID_KERNEL_ARGS);
  cl_int code = 0;
  EXPECT_EQ(clCreateKernel(load(cli::readFile(folder() / "k.bin")), "other", &code), nullptr);
  EXPECT_EQ(code, CL_INVALID_KERNEL_NAME);
  const std::string text = GetCapturedStderr();
  EXPECT_THAT(text, HasSubstr("argument 0 of the kernel 'k' is not set"));
  EXPECT_THAT(text, HasSubstr("no kernel 'other'; it was compiled for the entry 'k'"));
}

TEST_F(Host, AForeignDamagedOrNewerBinaryIsRefusedAloud) {
  build("NO_MANGLING void k(void) { printf(\"x\"); }");
  const std::string good = cli::readFile(folder() / "k.bin");
  std::string flipped = good;
  flipped[good.size() / 2] ^= 1;
  const UnitSignature signature = readContainer(good).signature;
  const std::pair<std::string, const char *> binaries[] = {
      {std::string("\x14\0\0\0", 4) + std::string(252, '\0'), "the vendor's mnclc"},
      {flipped, "damaged"},
      {good.substr(0, 100), "damaged"},
      {writeContainer({signature, "# Crosslane MNCL 2\n"}), "later version"}};
  for (const auto &[binary, reason] : binaries) {
    cl_int code = 0;
    CaptureStderr();
    EXPECT_EQ(load(binary, &code), nullptr);
    EXPECT_THAT(GetCapturedStderr(), HasSubstr(reason));
    EXPECT_EQ(code, CL_INVALID_BINARY);
    write("bad.bin", binary);
    EXPECT_THAT(complaint("crosslane inspect bad.bin"), HasSubstr(reason));
    EXPECT_THAT(complaint("crosslane run bad.bin"), HasSubstr(reason));
  }
}

TEST_F(Host, VsmTextWorksOnBuffersAtChosenAddresses) {
  const std::string text = "mvp/n64i01 $d128@2 $lc0@2.0\nnop; wait i01\n"
                           "mvp/n64i01 $lc0@2.0 $d1024@2\nnop; wait i01\n";
  cl_program program = clCreateProgramWithIL(context, text.data(), text.size(), nullptr);
  cl_kernel kernel = clCreateKernel(program, "any name", nullptr);
  LongWords values(64);
  std::iota(values.begin(), values.end(), 100);
  cl_mem from = clCreateBufferWithAttributes(context, CL_MEM_COPY_HOST_PTR, 2, 8 * 128, 512,
                                             values.data(), nullptr);
  cl_mem to = clCreateBufferWithAttributes(context, 0, 2, 8 * 1024, 512, nullptr, nullptr);
  launch(kernel, {});
  EXPECT_EQ(contentsOf(to), values);
  clReleaseMemObject(from);
  clReleaseMemObject(to);
  clReleaseKernel(kernel);
  clReleaseProgram(program);

  cl_int code = 0;
  CaptureStderr();
  EXPECT_EQ(clCreateBufferWithAttributes(context, 0, 4, 0, 512, nullptr, &code), nullptr);
  EXPECT_EQ(clCreateProgramWithIL(context, "nop\nbad\n", 8, &code), nullptr);
  EXPECT_EQ(code, CL_INVALID_VALUE);
  EXPECT_THAT(GetCapturedStderr(), HasSubstr("<VSM>:2: error"));
}

TEST_F(Host, VsmTextNeedsTheArgumentsThatItsAnnotationsName) {
  const std::string text = "imm i\"0\" $r0 #@ low 1\n";
  cl_program program = clCreateProgramWithIL(context, text.data(), text.size(), nullptr);
  cl_kernel kernel = clCreateKernel(program, "k", nullptr);
  const uint32_t value = 7;
  clSetKernelArg(kernel, 0, sizeof value, &value);
  CaptureStderr();
  EXPECT_EQ(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_INVALID_KERNEL_ARGS);
  EXPECT_THAT(GetCapturedStderr(), HasSubstr("argument 1 of the kernel 'k' is not set"));
  clSetKernelArg(kernel, 1, sizeof value, &value);
  EXPECT_EQ(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_SUCCESS);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}

TEST_F(Host, ReleasedMemoryIsUsedAgain) {
  for (int round = 0; round < 3; ++round) {
    cl_int code = 0;
    cl_mem large = clCreateBuffer(context, 0, size_t{10} << 30, nullptr, &code);
    ASSERT_EQ(code, CL_SUCCESS);
    EXPECT_EQ(clCreateBuffer(context, 0, size_t{10} << 30, nullptr, &code), nullptr);
    EXPECT_EQ(code, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    clReleaseMemObject(large);
  }
}

} // namespace
} // namespace crosslane::mncl
