// What the OpenCL tests share. They reach Crosslane as programs do, through the ICD loader.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_0_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_2_2_APIS

#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <functional>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <string>
#include <vector>

#define EXPECT_CL(call) EXPECT_EQ(call, CL_SUCCESS)
#define ASSERT_CL(call) ASSERT_EQ(call, CL_SUCCESS)
#define SKIP_ON_GPU(reason)                                                                        \
  if (!sharesHostMemory())                                                                         \
  GTEST_SKIP() << "not on a GPU: " reason

namespace crosslane::test {

/// Throws, and so ends the test, unless the code is CL_SUCCESS.
void succeed(cl_int code);

/// Calls a function whose last parameter is `errcode_ret`. It must succeed.
template <typename Create, typename... Arguments>
auto created(Create create, Arguments... arguments) {
  cl_int code = CL_INVALID_VALUE;
  const auto result = create(arguments..., &code);
  succeed(code);
  return result;
}

/// The `errcode_ret` of a call that must return null.
template <typename Create, typename... Arguments>
cl_int refusal(Create create, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  EXPECT_EQ(create(arguments..., &code), nullptr);
  return code;
}

/// As in `infoList<size_t>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES)`.
template <typename Value, typename Query, typename... Arguments>
std::vector<Value> infoList(Query query, Arguments... arguments) {
  size_t bytes = 0;
  succeed(query(arguments..., 0, nullptr, &bytes));
  std::vector<Value> values(bytes / sizeof(Value)); // NOLINT(bugprone-sizeof-expression)
  succeed(query(arguments..., bytes, values.data(), nullptr));
  return values;
}

template <typename Value, typename Query, typename... Arguments>
Value info(Query query, Arguments... arguments) {
  const std::vector<Value> values = infoList<Value>(query, arguments...);
  EXPECT_EQ(values.size(), 1U);
  return values.at(0);
}

template <typename Query, typename... Arguments>
std::string infoText(Query query, Arguments... arguments) {
  return infoList<char>(query, arguments...).data();
}

/// The platform of this build, which is the only one that the loader is shown.
cl_platform_id thePlatform();
cl_device_id theDevice();

inline bool sharesHostMemory() {
  return info<cl_bool>(clGetDeviceInfo, theDevice(), CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE;
}

/// A context and an in-order queue. What its functions make is released when the test ends.
class OpenClTest : public testing::Test {
protected:
  OpenClTest();
  ~OpenClTest() override;

  /// As in `own(created(clCreateUserEvent, context), clReleaseEvent)`.
  template <typename Handle> Handle own(Handle handle, cl_int (*release)(Handle)) {
    releases.emplace_back([=] { return release(handle); });
    return handle;
  }

  /// Not yet built.
  cl_program programOf(const std::string &source);
  /// Throws with the log if the build fails.
  cl_program build(const std::string &source, const std::string &options = "");
  std::string logOf(cl_program program);
  cl_kernel kernelOf(cl_program program, const char *name);
  /// The kernel that the source calls `k`.
  cl_kernel buildKernel(const std::string &source, const std::string &options = "");

  cl_mem buffer(size_t bytes, cl_mem_flags flags = CL_MEM_READ_WRITE, void *host = nullptr);
  template <typename Value> cl_mem bufferOf(std::vector<Value> values) {
    return buffer(values.size() * sizeof(Value), CL_MEM_COPY_HOST_PTR, values.data());
  }

  /// The whole buffer, once the queue's commands have run.
  template <typename Value> std::vector<Value> read(cl_mem memory) {
    const auto bytes = info<size_t>(clGetMemObjectInfo, memory, CL_MEM_SIZE);
    std::vector<Value> values(bytes / sizeof(Value));
    succeed(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, values.size() * sizeof(Value),
                                values.data(), 0, nullptr, nullptr));
    return values;
  }

  /// An argument that is a `local` pointer.
  struct Local {
    size_t bytes;
  };

  template <typename... Values> static void setArguments(cl_kernel kernel, Values... values) {
    [[maybe_unused]] cl_uint index = 0;
    (setArgument(kernel, index++, values), ...);
  }

  /// Launches the kernel and waits for it. Without `local`, the platform chooses.
  void run(cl_kernel kernel, const std::vector<size_t> &global,
           const std::vector<size_t> &local = {});

  cl_device_id device = theDevice();
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;

private:
  template <typename Value> static void setArgument(cl_kernel kernel, cl_uint index, Value value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are values.
    succeed(clSetKernelArg(kernel, index, sizeof(Value), &value));
  }
  static void setArgument(cl_kernel kernel, cl_uint index, Local local) {
    succeed(clSetKernelArg(kernel, index, local.bytes, nullptr));
  }

  std::vector<std::function<cl_int()>> releases;
};

} // namespace crosslane::test
