// Each kernel works out by a plain loop what a collective should give, and reports the lines at
// which the two differ.

#include "Fixture.h"

#include <random>

namespace crosslane::test {
namespace {

constexpr const char *prelude = R"(
  #pragma OPENCL EXTENSION cl_khr_fp16 : enable
  #define CHECK(actual, expected) if ((actual) != (expected)) failedLine = __LINE__
  #define BEGIN kernel void k(global const int *in, global int *out) { int failedLine = 0; \
    const int i = get_global_id(0); const T own = in[i];
  #define END out[i] = failedLine; }
  #line 1
)";

class Collectives : public OpenClTest {
protected:
  /// Groups of several shapes, with partial sub-groups and a smaller last group.
  void expectAgreement(const std::string &body, const std::string &type) {
    cl_kernel kernel = buildKernel(prelude + ("BEGIN" + body + "END"), "-cl-std=CL3.0 -DT=" + type);
    const auto largest = info<size_t>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    for (const auto &[items, group] : {std::pair<size_t, size_t>{141, 70}, {largest, largest}}) {
      std::mt19937 random(items); // NOLINT(bugprone-random-generator-seed)
      std::vector<cl_int> values(items);
      std::ranges::generate(values, [&] { return static_cast<cl_int>(random() % 101) - 50; });
      cl_mem out = bufferOf(std::vector<cl_int>(items, -1));
      setArguments(kernel, bufferOf(values), out);
      run(kernel, {items}, {group});
      EXPECT_THAT(read<cl_int>(out), testing::Each(0)) << type << " in groups of " << group;
    }
  }
};

/// For the group whose functions start with GROUP, given `place` and `size` in it.
constexpr const char *scans = R"(
  T before = 0, sum = 0, low = own, high = own;
  for (int other = 0; other < size; ++other) {
    const T value = in[i - place + other];
    sum += value;
    before += other < place ? value : 0;
    low = other < place && value < low ? value : low;
    high = value > high ? value : high;
  }
  CHECK(GROUP(reduce_add)(own), sum);
  CHECK(GROUP(scan_exclusive_add)(own), before);
  CHECK(GROUP(scan_inclusive_min)(own), low);
  CHECK(GROUP(reduce_max)(own), high);
  CHECK(GROUP(broadcast)(own, size / 2), (T)in[i - place + size / 2]);
  CHECK(GROUP(any)(place == size - 1) && GROUP(all)(place < size), 1);
  CHECK(GROUP(any)(place == size) || GROUP(all)(place > 0), 0);
)";

TEST_F(Collectives, SpanAWorkGroupOfAnySize) {
  const std::string group = R"(
    #define GROUP(name) work_group_##name
    const int place = get_local_id(0), size = get_local_size(0);)";
  for (const char *type : {"uint", "double"})
    expectAgreement(group + scans, type);
}

TEST_F(Collectives, SpanASubGroupOfAnySize) {
  const std::string group = R"(
    #define GROUP(name) sub_group_##name
    const int place = get_sub_group_local_id(), size = get_sub_group_size();)";
  for (const char *type : {"char", "long", "half"})
    expectAgreement(group + scans, type);
}

TEST_F(Collectives, GiveTheFirstWorkItemTheIdentity) {
  expectAgreement(R"(
    const bool first = get_local_id(0) == 0;
    CHECK(work_group_scan_exclusive_min(own) == INT_MAX, first);
    CHECK(work_group_scan_exclusive_max((float)own) == -INFINITY, first);
    CHECK(sub_group_scan_exclusive_max((long)own) == LONG_MIN, get_sub_group_local_id() == 0);
    CHECK(sub_group_scan_exclusive_min((uchar)1) == 255, get_sub_group_local_id() == 0);
  )",
                  "int");
}

TEST_F(Collectives, LeaveOutTheWorkItemsThatDoNotCall) {
  expectAgreement(R"(
    const int lane = get_sub_group_local_id();
    uint callers = 0;
    T before = 0, product = 1, cluster = 0;
    for (int other = 0; other < get_sub_group_size(); ++other) {
      const T value = in[i - lane + other];
      if (value % 3 == 0)
        continue;
      callers |= 1u << other;
      product *= value | 1;
      before += other < lane ? value : 0;
      cluster ^= other / 8 == lane / 8 ? value : 0;
    }
    if (own % 3 != 0) {
      const uint4 ballot = sub_group_ballot(1);
      CHECK(ballot.x, callers);
      CHECK(sub_group_ballot_exclusive_scan(ballot), popcount(callers & get_sub_group_lt_mask().x));
      CHECK(sub_group_ballot_find_msb(ballot), 31 - clz(callers));
      CHECK(sub_group_elect(), lane == ctz(callers));
      CHECK(sub_group_broadcast_first(own), (T)in[i - lane + ctz(callers)]);
      CHECK(sub_group_non_uniform_all_equal(own % 3 != 0), 1);
      CHECK(sub_group_non_uniform_scan_exclusive_add(own), before);
      CHECK(sub_group_non_uniform_reduce_mul(own | 1), product);
      CHECK(sub_group_clustered_reduce_xor(own, 8), cluster);
    }
  )",
                  "ulong");
}

TEST_F(Collectives, ShuffleWithinASubGroup) {
  expectAgreement(R"(
    const int lane = get_sub_group_local_id();
    global const int *peers = in + i - lane;
    #define FROM(call, source) { const T got = call; \
      if ((uint)(source) < get_sub_group_size()) CHECK(got, (T)peers[source]); }
    FROM(sub_group_shuffle(own, lane * 7 % 32), lane * 7 % 32)
    FROM(sub_group_shuffle_xor(own, 5), lane ^ 5)
    FROM(sub_group_shuffle_up(own, 3), lane - 3)
    FROM(sub_group_shuffle_down(own, 2), lane + 2)
    FROM(sub_group_rotate(own, 9), (lane + 9) % 32)
    FROM(sub_group_clustered_rotate(own, 3, 4), lane / 4 * 4 + (lane + 3) % 4)
    FROM(sub_group_broadcast((double2)(0, own), 0).y, 0)
  )",
                  "double");
}

} // namespace
} // namespace crosslane::test
