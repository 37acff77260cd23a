// What work-items know of their launch, and how they copy and classify memory.

#include "Fixture.h"

#include <numeric>

namespace crosslane::test {
namespace {

using testing::ElementsAre;
using WorkItems = OpenClTest;

TEST_F(WorkItems, KnowTheirPlaceAlongAnyDimensionOfAnUnevenRange) {
  cl_kernel kernel = buildKernel(R"(
    kernel void k(global ulong8 *out, uint dimensions) {
      for (uint d = 0; d < dimensions; ++d)
        out[get_global_linear_id() * dimensions + d] =
            (ulong8)(get_global_id(d), get_global_size(d), get_global_offset(d), get_local_id(d),
                     get_local_size(d), get_enqueued_local_size(d), get_group_id(d),
                     get_num_groups(d));
    })",
                                 "-cl-std=CL3.0");
  constexpr cl_uint asked = 5;
  const size_t global[asked] = {11, 5, 1, 1, 1}, local[asked] = {4, 3, 1, 1, 1};
  const size_t offset[asked] = {size_t{1} << 33, 7};
  cl_mem out = buffer(global[0] * global[1] * asked * sizeof(cl_ulong8));
  setArguments(kernel, out, asked);
  ASSERT_CL(clEnqueueNDRangeKernel(queue, kernel, 2, offset, global, local, 0, nullptr, nullptr));

  std::vector<cl_ulong> expected;
  for (size_t item = 0; item < global[0] * global[1]; ++item) {
    const size_t place[asked] = {item % global[0], item / global[0]};
    for (size_t d = 0; d < asked; ++d) {
      const size_t group = place[d] / local[d];
      expected.insert(expected.end(),
                      {place[d] + offset[d], global[d], offset[d], place[d] % local[d],
                       std::min(local[d], global[d] - group * local[d]), local[d], group,
                       (global[d] + local[d] - 1) / local[d]});
    }
  }
  EXPECT_EQ(read<cl_ulong>(out), expected);
}

TEST_F(WorkItems, FormSubGroupsOf32ByTheirLinearIndex) {
  cl_kernel kernel = buildKernel(R"(
    kernel void k(global uint8 *out) {
      out[get_global_linear_id()] =
          (uint8)(get_work_dim(), get_local_linear_id(), get_sub_group_id(),
                  get_sub_group_local_id(), get_sub_group_size(), get_max_sub_group_size(),
                  get_num_sub_groups(), get_enqueued_num_sub_groups());
    })",
                                 "-cl-std=CL3.0");
  cl_mem out = buffer(17 * 7 * sizeof(cl_uint8));
  setArguments(kernel, out);
  run(kernel, {17, 7}, {10, 7});
  const auto results = read<cl_uint8>(out);
  EXPECT_THAT(results[4 * 17 + 3].s, ElementsAre(2, 43, 1, 11, 32, 32, 3, 3));
  EXPECT_THAT(results[6 * 17 + 9].s, ElementsAre(2, 69, 2, 5, 6, 32, 3, 3));
  EXPECT_THAT(results[6 * 17 + 16].s, ElementsAre(2, 48, 1, 16, 17, 32, 2, 3)); // In a 7 x 7 group.
}

TEST_F(WorkItems, CopyTogetherWithTheStrideOnTheGlobalSide) {
  for (const auto &[type, bytes] : {std::pair{"uchar", 1U}, {"short", 2U}, {"float3", 16U}}) {
    cl_kernel kernel = buildKernel(R"(
      kernel void k(global const T *in, global T *dense, global T *sparse) {
        local T tile[50];
        event_t gathered = async_work_group_strided_copy(tile, in, 50, 3, 0);
        wait_group_events(1, &gathered);
        event_t written = async_work_group_copy(dense, tile, 50, 0);
        written = async_work_group_strided_copy(sparse, tile, 50, 2, written);
        prefetch(in, 50);
        wait_group_events(1, &written);
      })",
                                   std::string("-DT=") + type);
    std::vector<cl_uchar> in(150 * bytes), dense(51 * bytes), sparse(100 * bytes);
    std::iota(in.begin(), in.end(), 1);
    cl_mem denseOut = bufferOf(dense), sparseOut = bufferOf(sparse);
    setArguments(kernel, bufferOf(in), denseOut, sparseOut);
    run(kernel, {4, 3}, {4, 3});
    for (size_t element = 0; element < 50; ++element) {
      std::copy_n(&in[3 * element * bytes], bytes, &dense[element * bytes]);
      std::copy_n(&in[3 * element * bytes], bytes, &sparse[2 * element * bytes]);
    }
    EXPECT_EQ(read<cl_uchar>(denseOut), dense) << type;
    EXPECT_EQ(read<cl_uchar>(sparseOut), sparse) << type;
  }
}

TEST_F(WorkItems, TellWhatAGenericPointerPointsInto) {
  cl_kernel kernel = buildKernel(R"(
    global const int fixed = 3;
    kernel void k(global int *out, local int *passed) {
      local int declared;
      int own = 0;
      const int *pointers[] = {out, &fixed, &declared, passed, &own};
      const int *p = pointers[get_global_id(0)];
      out[get_global_id(0)] = (to_global(p) != NULL) + 10 * (to_local(p) != NULL) +
                              100 * (to_private(p) != NULL) + 1000 * get_fence(p);
    })",
                                 "-cl-std=CL3.0");
  cl_mem out = buffer(5 * sizeof(cl_int));
  setArguments(kernel, out, Local{4});
  run(kernel, {5});
  EXPECT_THAT(read<cl_int>(out), ElementsAre(2001, 2001, 1010, 1010, 2100));
}

} // namespace
} // namespace crosslane::test
