#include "opencl/Fixture.h"

#include <array>
#include <climits>

namespace crosslane::test {
namespace {

using testing::ElementsAre;

class Language : public OpenClTest {
protected:
  /// What the named kernel leaves in its one argument, with the given number of work-items.
  template <typename Value = int>
  std::vector<Value> after(cl_program program, const char *name, std::vector<Value> values,
                           size_t workItems = 1) {
    cl_kernel kernel = kernelOf(program, name);
    cl_mem memory = bufferOf(std::move(values));
    setArguments(kernel, memory);
    run(kernel, {workItems}, {workItems});
    return read<Value>(memory);
  }

  /// What the statements print.
  std::string printed(const std::string &statements) {
    cl_kernel kernel = buildKernel("kernel void k() {" + statements + "}");
    testing::internal::CaptureStdout();
    run(kernel, {1});
    return testing::internal::GetCapturedStdout();
  }
};

TEST_F(Language, ArithmeticNeverTraps) {
  cl_program program = build(R"(kernel void k(global int *p) {
    int2 quotients = (int2)(p[0], p[1]) / (int2)(p[2], p[3]);
    vstore4((int4)(quotients, (int)(p[0] * 1e10f), p[0] << (p[3] + 34)), 0, p);
  })");
  EXPECT_THAT(after(program, "k", {7, INT_MIN, 0, -1}), ElementsAre(-1, INT_MIN, INT_MAX, 14));
}

TEST_F(Language, WorkItemsMayEachOwnComponentsOfAVector) {
  cl_program program = build(R"(kernel void k(global int4 *p) {
    const int id = get_local_id(0);
    if (id < 2) (*p)[id] = id + 5;
    else p->wz = (int2)(8, 7);
  })");
  EXPECT_THAT(after(program, "k", {0, 0, 0, 0}, 3), ElementsAre(5, 6, 7, 8));
}

TEST_F(Language, InlineFunctionsAndKernelsNeedNoOtherDefinition) {
  cl_program program = build(R"(
    inline int one(void) { return 1; }
    __attribute__((noinline)) inline int two(void) { return 2; }
    inline kernel void k(global int *p) { *p = one() + two(); })");
  EXPECT_THAT(after(program, "k", {0}), ElementsAre(3));
}

TEST_F(Language, AnOverloadDoesNotHideTheBuiltIn) {
  for (const char *options : {"", "-cl-std=CLC++"}) {
    cl_program program = build(R"(
      typedef struct { int x; } Box;
      __attribute__((overloadable)) Box max(Box a, Box b) { a.x = max(a.x, b.x); return a; }
      kernel void k(global int *p) {
        Box a = {p[0]}, b = {p[1]};
        p[0] = max(a, b).x;
        p[1] = max(1.0f, 9.0f);
      })",
                               options);
    EXPECT_THAT(after(program, "k", {3, 4}), ElementsAre(4, 9));
  }
}

TEST_F(Language, AKernelWithLocalMemoryMayBeLaunchedAndCalled) {
  cl_program program = build(R"(
    kernel void reverse(global int *p) {
      local int tile[3];
      tile[get_local_id(0)] = p[get_local_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      p[get_local_id(0)] = tile[2 - get_local_id(0)];
    }
    kernel void k(global int *p) { p[get_local_id(0)] *= 2; reverse(p); })");
  EXPECT_THAT(after(program, "reverse", {1, 2, 3}, 3), ElementsAre(3, 2, 1));
  EXPECT_THAT(after(program, "k", {1, 2, 3}, 3), ElementsAre(6, 4, 2));
}

TEST_F(Language, RelaxedMathStillComparesWithInfinity) {
  cl_program program = build(R"(kernel void k(global float *p) {
    float least = INFINITY;
    for (int i = 0; i < 3; ++i) if (p[i] < least) least = p[i];
    p[0] = least;
  })",
                             "-cl-fast-relaxed-math");
  EXPECT_THAT(after<float>(program, "k", {3, 1, 2}), ElementsAre(1, 1, 2));
}

TEST_F(Language, CountersGiveEachWorkItemItsOwnNumber) {
  cl_kernel kernel = buildKernel(R"(
    #pragma OPENCL EXTENSION cl_ext_atomic_counters_32 : enable
    #pragma OPENCL EXTENSION cl_ext_atomic_counters_64 : enable
    kernel void k(counter32_t up, counter64_t down, global int *seen) {
      seen[atomic_inc(up)] += 1;
      atomic_dec(down);
    })",
                                 "-Werror");
  cl_mem down = bufferOf<cl_ulong>({1UL << 32});
  cl_mem seen = bufferOf(std::vector<int>(100));
  setArguments(kernel, bufferOf<cl_uint>({0}), down, seen);
  run(kernel, {100});
  EXPECT_THAT(read<int>(seen), testing::Each(1));
  EXPECT_THAT(read<cl_ulong>(down), ElementsAre((1UL << 32) - 100));
}

TEST_F(Language, PrintfSpreadsVectorsAndFollowsTheFormatsWidths) {
  EXPECT_EQ(printed(R"(
    constant char *format = "%v2hhd %#v3hx|%.1v2hlf|%v2ld 100%%\n";
    printf(format, (char2)(-1, 2), (ushort3)(1, 255, 65535), (float2)(0.5f, 2), (long2)(1L << 40));
    printf("%d %d %ld %s%c\n", get_global_size(0), 2, -3, "a", 'b');)"),
            "-1,2 0x1,0xff,0xffff|0.5,2.0|1099511627776,1099511627776 100%\n1 2 -3 ab\n");
}

TEST_F(Language, PrintfSaysWhetherItsArgumentsFitted) {
  EXPECT_EQ(printed(R"(
    int good = printf("%d;", 1), few = printf("%d %s;", 2), narrow = printf("%v4hld;", (int2)(3));
    printf("%d %d %d", good, few, narrow);)"),
            "1;2 %s;%v4hld;0 -1 -1");
}

TEST_F(Language, ProgramScopeObjectsAreConstructedOnce) {
  cl_program program = build(R"(
    struct Tally { int count; Tally(int start) : count(abs(start)) {} ~Tally() { count = 0; } };
    Tally tally(-40);
    kernel void k(global int *p) { *p = ++tally.count; })",
                             "-cl-std=CLC++2021");
  EXPECT_THAT(after(program, "k", {0}), ElementsAre(41));
  EXPECT_THAT(after(program, "k", {0}), ElementsAre(42));
}

TEST_F(Language, StaticCxxNamesTemplatesAndOverloads) {
  cl_program program = build(R"(
    template <typename T, int N> kernel void rotate_by(global T *restrict p) {
      local T tile[3];
      tile[get_local_id(0)] = p[get_local_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      p[get_local_id(0)] = tile[(get_local_id(0) + N) % 3];
    }
    template __attribute__((mangled_name(once))) __attribute__((reqd_work_group_size(3, 1, 1)))
    kernel void rotate_by<int, 1>(global int *);
    template __attribute__((mangled_name(twice))) kernel void rotate_by<float, 2>(global float *);
    __attribute__((mangled_name(stepInt))) kernel void next(global int *p) { *p += 1; }
    __attribute__((mangled_name(stepFloat))) kernel void next(global float *p) { *p += 0.5f; })",
                             "-x clc++");
  EXPECT_THAT(after(program, "once", {1, 2, 3}, 3), ElementsAre(2, 3, 1));
  EXPECT_THAT(after<float>(program, "twice", {1, 2, 3}, 3), ElementsAre(3, 1, 2));
  EXPECT_THAT(after(program, "stepInt", {1}), ElementsAre(2));
  EXPECT_THAT(after<float>(program, "stepFloat", {1}), ElementsAre(1.5));
  EXPECT_THAT(infoList<size_t>(clGetKernelWorkGroupInfo, kernelOf(program, "once"), device,
                               CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
              ElementsAre(3, 1, 1));
}

TEST_F(Language, StaticCxxUsesAHostClassInEverySpace) {
  cl_kernel kernel = buildKernel(R"(
    class Rect {
      int width, height;
    public:
      Rect() {}
      int area() { return width * height; }
      void widen(int by) { width += by; }
    };
    kernel void k(global Rect *changed, constant Rect *fixed, Rect given) {
      local Rect copy;
      copy = *fixed;
      changed->widen(fixed->area() + copy.area() + given.area());
    })",
                                 "-x clc++");
  cl_mem changed = bufferOf<int>({1, 1});
  setArguments(kernel, changed, bufferOf<int>({2, 5}), std::array{10, 10});
  run(kernel, {1});
  EXPECT_THAT(read<int>(changed), ElementsAre(121, 1));
}

} // namespace
} // namespace crosslane::test
