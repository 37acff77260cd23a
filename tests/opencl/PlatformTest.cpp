#include "opencl/Child.h"

#include <CL/cl_icd.h>
#include <algorithm>
#include <filesystem>
#include <sys/wait.h>
#include <unistd.h>

namespace crosslane::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

cl_int fetchDevice(cl_device_type type) {
  cl_device_id device = nullptr;
  return clGetDeviceIDs(thePlatform(), type, 1, &device, nullptr);
}

cl_int countDevices(cl_device_type type) {
  cl_uint count = 0;
  return clGetDeviceIDs(thePlatform(), type, 0, nullptr, &count);
}

TEST(Platform, IsCrosslaneWithOneCpu) {
  SKIP_ON_GPU("it is no CPU");
  EXPECT_EQ(infoText(clGetPlatformInfo, thePlatform(), CL_PLATFORM_NAME), "Crosslane");
  EXPECT_THAT(infoText(clGetDeviceInfo, theDevice(), CL_DEVICE_VERSION),
              testing::StartsWith("OpenCL 3.0 "));
  EXPECT_EQ(info<cl_device_type>(clGetDeviceInfo, theDevice(), CL_DEVICE_TYPE), CL_DEVICE_TYPE_CPU);
  EXPECT_CL(fetchDevice(CL_DEVICE_TYPE_DEFAULT));
  EXPECT_CL(fetchDevice(CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU));
  EXPECT_EQ(fetchDevice(CL_DEVICE_TYPE_ACCELERATOR), CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(fetchDevice(0), CL_INVALID_DEVICE_TYPE);
  EXPECT_EQ(fetchDevice(1 << 20), CL_INVALID_DEVICE_TYPE);
}

TEST(Platform, AnswersEveryCoreQueryOfADevice) {
  constexpr cl_device_info unassigned[] = {0x106A, 0x106B, 0x106C, 0x106D, 0x106E};
  for (cl_device_info name = CL_DEVICE_TYPE; name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED;
       ++name) {
    size_t size = 0;
    const bool isAssigned = std::ranges::find(unassigned, name) == std::end(unassigned);
    EXPECT_EQ(clGetDeviceInfo(theDevice(), name, 0, nullptr, &size),
              isAssigned ? CL_SUCCESS : CL_INVALID_VALUE)
        << std::hex << name;
  }
}

TEST(Platform, AShortBufferIsRefusedAndLeftAlone) {
  char name[] = "xxxxxxxx";
  EXPECT_EQ(clGetPlatformInfo(thePlatform(), CL_PLATFORM_NAME, sizeof name, name, nullptr),
            CL_INVALID_VALUE);
  EXPECT_STREQ(name, "xxxxxxxx");
}

TEST(Platform, BothListsOfExtensionsAgree) {
  std::string names;
  for (const auto &extension :
       infoList<cl_name_version>(clGetDeviceInfo, theDevice(), CL_DEVICE_EXTENSIONS_WITH_VERSION))
    names.append(names.empty() ? "" : " ").append(extension.name);
  EXPECT_EQ(infoText(clGetDeviceInfo, theDevice(), CL_DEVICE_EXTENSIONS), names);
  EXPECT_THAT(names, HasSubstr("cl_khr_fp64"));
}

TEST(Platform, FindsOnlyTheFunctionsOfItsExtensions) {
  EXPECT_TRUE(clGetExtensionFunctionAddressForPlatform(thePlatform(),
                                                       "clCreateCommandQueueWithPropertiesKHR"));
  EXPECT_FALSE(clGetExtensionFunctionAddressForPlatform(thePlatform(), "clNoSuchFunction"));
}

TEST(Platform, OnlyDirect3dHasNoSlotInTheDispatchTable) {
  const auto *slots = *reinterpret_cast<void *const *const *>(thePlatform());
  constexpr size_t direct3dSlots = 16;
  EXPECT_EQ(std::count(slots, slots + (sizeof(cl_icd_dispatch) / sizeof *slots), nullptr),
            direct3dSlots);
}

TEST(Platform, TheTimersShareOneClock) {
  cl_ulong before = 0;
  cl_ulong onDevice = 0;
  cl_ulong after = 0;
  ASSERT_CL(clGetHostTimer(theDevice(), &before));
  ASSERT_CL(clGetDeviceAndHostTimer(theDevice(), &onDevice, &after));
  EXPECT_LE(before, onDevice);
  EXPECT_LE(onDevice, after);
  EXPECT_EQ(clGetHostTimer(theDevice(), nullptr), CL_INVALID_VALUE);
}

void listPlatformsAndFork() {
  EXPECT_CL(countDevices(CL_DEVICE_TYPE_ALL));
  EXPECT_FALSE(compilerIsMapped());
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}), 1);
  if (fork() == 0)
    _exit(-fetchDevice(CL_DEVICE_TYPE_ALL));
  int status = -1;
  wait(&status);
  EXPECT_EQ(status, 0);
}

TEST(Platform, ListingItStartsNothing) {
  EXPECT_IN_NEW_PROCESS(listPlatformsAndFork(), 0, IsEmpty());
}

void expectGpuAlone() {
  setenv("CROSSLANE_OPENCL_TYPE", "gpu", 1);
  EXPECT_CL(fetchDevice(CL_DEVICE_TYPE_GPU));
  EXPECT_EQ(fetchDevice(CL_DEVICE_TYPE_CPU), CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(info<cl_device_type>(clGetDeviceInfo, theDevice(), CL_DEVICE_TYPE), CL_DEVICE_TYPE_GPU);
}

TEST(Platform, ASettingPresentsTheDeviceAsAGpu) {
  EXPECT_IN_NEW_PROCESS(expectGpuAlone(), 0, IsEmpty());
}

TEST(Platform, AProgramThatEndsForWantOfAGpuIsToldTheSetting) {
  // Asking the platform would count as finding a device.
  if (const char *device = std::getenv("CROSSLANE_DEVICE");
      device != nullptr && std::string_view(device).starts_with("nvidia"))
    GTEST_SKIP() << "not on a GPU: there is no want of one";
  EXPECT_IN_NEW_PROCESS(fetchDevice(CL_DEVICE_TYPE_GPU), 0, "CROSSLANE_OPENCL_TYPE=gpu");
  EXPECT_IN_NEW_PROCESS(std::exit(-countDevices(CL_DEVICE_TYPE_GPU)), 1, "OPENCL_TYPE=gpu");
}

TEST(Platform, AProgramThatCountsGpusOrFallsBackIsToldNothing) {
  EXPECT_IN_NEW_PROCESS(countDevices(CL_DEVICE_TYPE_GPU), 0, IsEmpty());
  EXPECT_IN_NEW_PROCESS(fetchDevice(CL_DEVICE_TYPE_GPU); theDevice(), 0, IsEmpty());
}

void expectNoDeviceWith(const char *variable) {
  setenv(variable, "banana", 1);
  EXPECT_EQ(fetchDevice(CL_DEVICE_TYPE_ALL), CL_DEVICE_NOT_FOUND);
}

TEST(Platform, ABadSettingIsNamed) {
  for (const char *variable : {"CROSSLANE_OPENCL_TYPE", "CROSSLANE_DEVICE", "CROSSLANE_THREADS"}) {
    EXPECT_IN_NEW_PROCESS(expectNoDeviceWith(variable), 0, variable);
  }
}

using Contexts = OpenClTest;

TEST_F(Contexts, RepeatTheirProperties) {
  const auto platform = reinterpret_cast<cl_context_properties>(thePlatform());
  const cl_context_properties given[] = {CL_CONTEXT_PLATFORM, platform, 0};
  cl_context typed =
      own(created(clCreateContextFromType, given, CL_DEVICE_TYPE_CPU, nullptr, nullptr),
          clReleaseContext);
  EXPECT_THAT(infoList<cl_context_properties>(clGetContextInfo, typed, CL_CONTEXT_PROPERTIES),
              ElementsAre(CL_CONTEXT_PLATFORM, platform, 0));
  EXPECT_THAT(infoList<cl_context_properties>(clGetContextInfo, context, CL_CONTEXT_PROPERTIES),
              IsEmpty());
  EXPECT_EQ(info<cl_device_id>(clGetContextInfo, typed, CL_CONTEXT_DEVICES), device);
}

TEST_F(Contexts, RefuseUnknownRepeatedAndBadProperties) {
  constexpr cl_context_properties sync = CL_CONTEXT_INTEROP_USER_SYNC;
  const std::vector<cl_context_properties> lists[] = {
      {1, 0, 0}, {sync, 2, 0}, {sync, 0, sync, 0, 0}};
  for (const auto &list : lists)
    EXPECT_EQ(refusal(clCreateContext, list.data(), 1, &device, nullptr, nullptr),
              CL_INVALID_PROPERTY);
}

TEST_F(Contexts, OutliveTheirMembersAndThenCallBackLastFirst) {
  static std::string calls;
  const auto record = [](cl_context, void *text) { calls += static_cast<char *>(text); };
  cl_context other = created(clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  char first[] = "1";
  char second[] = "2";
  ASSERT_CL(clSetContextDestructorCallback(other, record, first));
  ASSERT_CL(clSetContextDestructorCallback(other, record, second));
  cl_mem member = created(clCreateBuffer, other, 0, 4, nullptr);
  ASSERT_CL(clReleaseContext(other));
  EXPECT_EQ(clReleaseContext(other), CL_INVALID_CONTEXT);
  EXPECT_EQ(info<cl_device_id>(clGetContextInfo, other, CL_CONTEXT_DEVICES), device);
  EXPECT_EQ(calls, "");
  ASSERT_CL(clReleaseMemObject(member));
  EXPECT_EQ(calls, "21");
}

using Handles = OpenClTest;

TEST_F(Handles, OfAnotherKindAreRefused) {
  EXPECT_EQ(clRetainProgram(reinterpret_cast<cl_program>(context)), CL_INVALID_PROGRAM);
  EXPECT_EQ(clReleaseContext(reinterpret_cast<cl_context>(device)), CL_INVALID_CONTEXT);
  EXPECT_EQ(clRetainDevice(reinterpret_cast<cl_device_id>(queue)), CL_INVALID_DEVICE);
}

TEST_F(Handles, StayInvalidOnceReleasedWhileOthersAreMade) {
  const char *source = "";
  std::vector<cl_program> programs(10'000);
  for (cl_program &program : programs)
    program = created(clCreateProgramWithSource, context, 1, &source, nullptr);
  for (cl_program program : programs)
    ASSERT_CL(clReleaseProgram(program));
  for (size_t count = 0; count < programs.size(); ++count)
    programOf(source);
  EXPECT_EQ(clRetainProgram(programs.back()), CL_INVALID_PROGRAM);
}

TEST_F(Contexts, WhatTheDeviceLacksIsRefusedByName) {
  testing::internal::CaptureStderr();
  EXPECT_EQ(refusal(clCreatePipe, context, 0, 4, 4, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(refusal(clCreateProgramWithIL, context, "abcd", 4), CL_INVALID_OPERATION);
  EXPECT_EQ(refusal(clCreateProgramWithBuiltInKernels, context, 1, &device, "k"), CL_INVALID_VALUE);
  EXPECT_EQ(refusal(clCreateFromGLBuffer, context, 0, 1), CL_INVALID_CONTEXT);
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              testing::ContainsRegex("pipes.*SPIR-V.*built-in kernels.*OpenGL"));
  const cl_device_partition_property halves[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
  cl_uint count = 0;
  EXPECT_EQ(clCreateSubDevices(device, halves, 0, nullptr, &count), CL_INVALID_VALUE);
}

} // namespace
} // namespace crosslane::test
