#include "Fixture.h"

#include <numeric>

namespace crosslane::test {
namespace {

using testing::ElementsAre;
using Atomics = OpenClTest;

TEST_F(Atomics, OfOpenCl1LoseNoUpdate) {
  const std::string source = R"(
    kernel void k(global T *totals, global T *tickets) {
      const T i = get_global_id(0);
      local T count;
      if (get_local_id(0) == 0)
        count = 0;
      barrier(CLK_LOCAL_MEM_FENCE);
      atom_dec(&count);
      tickets[atom_inc(totals)] = i;
      atom_add(totals + 1, i);
      atom_min(totals + 2, 5 - i);
      atom_max(totals + 3, i - 5);
      atom_or(totals + 4, i);
      atom_and(totals + 5, ~i);
      atom_xor(totals + 6, i == 3 || i == 6 ? i : 0);
      for (T seen = 0, was; (was = atom_cmpxchg(totals + 7, seen, seen + 2)) != seen;)
        seen = was;
      barrier(CLK_LOCAL_MEM_FENCE);
      atom_sub(totals + 8, atom_xchg(&count, 0));
    })";
  const auto check = [&]<typename T>(T ones, const char *options) {
    cl_kernel kernel = buildKernel(source, options);
    cl_mem totals = bufferOf<T>({0, 0, 0, 0, 0, ones, 0, 0, 0});
    cl_mem tickets = buffer(1000 * sizeof(T));
    setArguments(kernel, totals, tickets);
    run(kernel, {1000}, {50});
    EXPECT_THAT(read<T>(totals), ElementsAre(1000, 499500, -994, 994, 1023, ~1023, 5, 2000, 1000));
    std::vector<T> drawn = read<T>(tickets), all(1000);
    std::ranges::sort(drawn);
    std::iota(all.begin(), all.end(), 0);
    EXPECT_EQ(drawn, all);
  };
  check(cl_int{-1}, "-DT=int");
  check(cl_long{-1}, "-DT=long");
}

TEST_F(Atomics, TakeOrdersAndScopesThatAreKnownOnlyAtRunTime) {
  cl_kernel kernel = buildKernel(R"(
    kernel void k(global atomic_uint *a, int givenOrder, int givenScope) {
      const memory_order order = (memory_order)givenOrder;
      const memory_scope scope = (memory_scope)givenScope;
      atomic_fetch_add_explicit(a, 3, order, scope);
      atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, scope);
      atomic_fetch_max_explicit(a + 1, -(uint)get_global_id(0), order);
      uint seen = atomic_load_explicit(a + 2, memory_order_relaxed);
      while (!atomic_compare_exchange_weak_explicit(a + 2, &seen, seen + 1, order,
                                                    memory_order_relaxed, scope)) {}
    })",
                                 "-cl-std=CL3.0");
  for (const cl_int order : {0, 2, 3, 4, 5}) {
    cl_mem counters = bufferOf<cl_uint>({0, 0, 0});
    setArguments(kernel, counters, order, cl_int{2});
    run(kernel, {500});
    EXPECT_THAT(read<cl_uint>(counters), ElementsAre(1500, CL_UINT_MAX, 500)) << order;
  }
}

TEST_F(Atomics, FlagsMakeALockBetweenAllWorkItems) {
  cl_kernel kernel = buildKernel(R"(
    kernel void k(global atomic_flag *lock, global int *count) {
      while (atomic_flag_test_and_set_explicit(lock, memory_order_acquire)) {}
      ++*count;
      atomic_flag_clear_explicit(lock, memory_order_release);
    })",
                                 "-cl-std=CL3.0");
  cl_mem count = bufferOf<cl_int>({0});
  setArguments(kernel, bufferOf<cl_int>({0}), count);
  run(kernel, {640}, {64});
  EXPECT_THAT(read<cl_int>(count), ElementsAre(640));
}

TEST_F(Atomics, WorkOnRealNumbers) {
  cl_kernel kernel = buildKernel(R"(
    kernel void k(global atomic_double *a, global float *swapped) {
      const double i = get_global_id(0);
      atomic_fetch_add(a, i / 2);
      atomic_fetch_sub(a + 1, 0.25);
      atomic_fetch_min(a + 2, -i);
      atomic_fetch_max(a + 3, i);
      if (i == 0) {
        atomic_init(a + 4, 1.5);
        atomic_store(a + 5, atomic_exchange(a + 4, 2.5));
        swapped[1] = atomic_xchg(swapped, 0.5f);
      }
    })",
                                 "-cl-std=CL3.0");
  cl_mem numbers = bufferOf(std::vector<cl_double>(6)), swapped = bufferOf<cl_float>({7, 0});
  setArguments(kernel, numbers, swapped);
  run(kernel, {100});
  EXPECT_THAT(read<cl_double>(numbers), ElementsAre(2475, -25, -99, 99, 2.5, 1.5));
  EXPECT_THAT(read<cl_float>(swapped), ElementsAre(0.5F, 7));
}

} // namespace
} // namespace crosslane::test
