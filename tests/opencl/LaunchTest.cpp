#include "opencl/CommandFixture.h"

#include <numeric>
#include <span>
#include <thread>

namespace crosslane::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using Sizes = std::vector<size_t>;

class LaunchTest : public CommandTest {
protected:
  cl_int launch(cl_kernel kernel, const Sizes &global, const Sizes &local = {},
                const Sizes &offset = {}) {
    const auto given = [](const Sizes &sizes) { return sizes.empty() ? nullptr : sizes.data(); };
    return clEnqueueNDRangeKernel(queue, kernel, global.size(), given(offset), given(global),
                                  given(local), 0, nullptr, nullptr);
  }

  cl_event task(cl_kernel kernel, const Events &after = {}) {
    return enqueued(after, clEnqueueTask, queue, kernel);
  }
};

TEST_F(LaunchTest, BadRangesGetTheCodesOfTheSpecification) {
  cl_kernel kernel = buildKernel("kernel void k(int unused) {}");
  EXPECT_EQ(launch(kernel, {8}), CL_INVALID_KERNEL_ARGS);
  setArguments(kernel, 0);
  EXPECT_EQ(launch(nullptr, {8}), CL_INVALID_KERNEL);
  EXPECT_EQ(launch(kernel, {}), CL_INVALID_WORK_DIMENSION);
  EXPECT_EQ(launch(kernel, {1, 1, 1, 1}), CL_INVALID_WORK_DIMENSION);
  EXPECT_EQ(launch(kernel, {8}, {3}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch(kernel, {8}, {0}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch(kernel, {64, 64}, {64, 64}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch(kernel, {1UL << 32, 1UL << 32}, {1UL << 32, 1UL << 32}),
            CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch(kernel, {8}, {}, {SIZE_MAX - 4}), CL_INVALID_GLOBAL_OFFSET);
  EXPECT_EQ(launch(kernel, {SIZE_MAX}), CL_INVALID_GLOBAL_WORK_SIZE);
  EXPECT_EQ(launch(kernel, {1 << 30, 1 << 30, 1 << 30}), CL_INVALID_GLOBAL_WORK_SIZE);
}

TEST_F(LaunchTest, AnEmptyRangeOnlyWaitsForItsList) {
  cl_kernel kernel = buildKernel("kernel void k(global int *p) { *p = 1; }");
  cl_mem memory = bufferOf<int>({0});
  setArguments(kernel, memory);
  EXPECT_CL(launch(kernel, {4, 0}, {2, 2}));
  cl_event gate = userEvent();
  cl_event event =
      enqueued({gate}, clEnqueueNDRangeKernel, queue, kernel, 1, nullptr, nullptr, nullptr);
  EXPECT_EQ(statusOf(event), CL_QUEUED);
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_THAT(read<int>(memory), ElementsAre(0));
}

TEST_F(LaunchTest, ARequiredSizeIsTheDefaultAndTheOnlyChoice) {
  cl_kernel kernel = buildKernel(R"(__attribute__((reqd_work_group_size(4, 2, 1)))
    kernel void k(global int *p) { *p = get_local_size(0) * 10 + get_local_size(1); })");
  cl_mem memory = bufferOf<int>({0});
  setArguments(kernel, memory);
  EXPECT_EQ(launch(kernel, {8, 8}, {2, 4}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(launch(kernel, {6, 8}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(clEnqueueTask(queue, kernel, 0, nullptr, nullptr), CL_INVALID_WORK_GROUP_SIZE);
  ASSERT_CL(launch(kernel, {8, 8}));
  EXPECT_THAT(read<int>(memory), ElementsAre(42));
}

TEST_F(LaunchTest, EdgeGroupsAreSmallerWhereTheLanguageAllows) {
  cl_kernel kernel = buildKernel(R"(kernel void k(global int *p) {
    p[get_global_id(0) - 100] = get_local_size(0) * 10 + get_enqueued_local_size(0); })",
                                 "-cl-std=CL3.0");
  cl_mem memory = bufferOf(std::vector<int>(7));
  setArguments(kernel, memory);
  ASSERT_CL(launch(kernel, {6}, {4}, {100}));
  EXPECT_THAT(read<int>(memory), ElementsAre(44, 44, 44, 44, 24, 24, 0));
}

TEST_F(LaunchTest, AKernelThatTakesItsRowFromTheFirstDimensionSeesItsOwnIndices) {
  cl_kernel kernel = buildKernel(R"(kernel void k(global int *p, int pitch) {
    int row = get_global_id(0) - get_global_offset(0), column = get_global_id(1) - get_global_offset(1);
    p[row * pitch + column] += get_global_id(0) * 1000 + get_global_id(1) + get_global_size(1); })");
  for (const Sizes &offset : {Sizes{0, 0}, Sizes{3, 5}})
    for (const Sizes &global : {Sizes{37, 301}, Sizes{64, 7}, Sizes{3, 128}}) {
      cl_mem memory = bufferOf(std::vector<int>(global[0] * global[1]));
      setArguments(kernel, memory, static_cast<int>(global[1]));
      ASSERT_CL(launch(kernel, global, {}, offset));
      std::vector<int> want(global[0] * global[1]);
      for (size_t i = 0; i < want.size(); ++i)
        want[i] = (i / global[1] + offset[0]) * 1000 + i % global[1] + offset[1] + global[1];
      EXPECT_EQ(read<int>(memory), want) << global[0];
    }
}

TEST_F(LaunchTest, AChosenGroupSizeRunsEveryItemOnce) {
  // The second kernel can tell if its groups are not all alike.
  cl_program program = build(R"(
    #define ITEM p[get_global_id(0) + get_global_size(0) * \
                   (get_global_id(1) + get_global_size(1) * get_global_id(2))]
    #define WHOLE(d) (get_local_size(d) * get_num_groups(d) == get_global_size(d))
    kernel void blind(global int *p) { ITEM += 1; }
    kernel void seeing(global int *p) { ITEM += WHOLE(0) && WHOLE(1) && WHOLE(2); })");
  for (cl_kernel kernel : {kernelOf(program, "blind"), kernelOf(program, "seeing")})
    for (const Sizes &global :
         std::vector<Sizes>{{1}, {509}, {100'003}, {65'536}, {1000, 37}, {3, 1001}, {5, 7, 11}}) {
      const size_t items = std::reduce(global.begin(), global.end(), 1UL, std::multiplies());
      cl_mem memory = bufferOf(std::vector<int>(items + 1024));
      setArguments(kernel, memory);
      ASSERT_CL(launch(kernel, global));
      const std::vector<int> counts = read<int>(memory);
      EXPECT_THAT(std::span(counts).first(items), Each(1)) << global[0];
      EXPECT_THAT(std::span(counts).subspan(items), Each(0)) << global[0];
    }
}

TEST_F(LaunchTest, AFaultFailsItsEventAndItsDependantsAlone) {
  SKIP_ON_GPU("a fault lasts as long as the process");
  cl_kernel kernel = buildKernel("kernel void k(global int *p) {\n  *p += 1;\n}");
  cl_mem memory = bufferOf<int>({0});
  testing::internal::CaptureStderr();
  setArguments(kernel, cl_mem{});
  cl_event faulted = task(kernel);
  setArguments(kernel, memory);
  cl_event dependant = task(kernel, {faulted});
  cl_event follower = task(kernel);
  EXPECT_CL(clFinish(queue));
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              AllOf(HasSubstr("illegal memory access to 0x0 in kernel 'k'"), HasSubstr(":2,")));

  EXPECT_EQ(statusOf(faulted), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(waitFor(dependant), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(statusOf(follower), CL_COMPLETE);
  EXPECT_THAT(read<int>(memory), ElementsAre(1));
  EXPECT_THAT(read<int>(bufferOf<int>({3})), ElementsAre(3));
}

TEST_F(LaunchTest, PrintedTextIsOutOnceTheCommandIsSeenComplete) {
  cl_kernel kernel = buildKernel(R"(kernel void k() { printf("hello %d\n", 7); })");
  testing::internal::CaptureStdout();
  for (cl_event event = task(kernel); statusOf(event) > CL_COMPLETE;)
    std::this_thread::yield();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "hello 7\n");
}

} // namespace
} // namespace crosslane::test
