// crosslane.hpp, on the device that CROSSLANE_DEVICE names.
#include <array>
#include <crosslane/crosslane.hpp>
#include <gmock/gmock.h>
#include <thread>

namespace crosslane::api {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Module &cuda() {
  static const Module module = compile(R"(
    struct Line { int slope; float offset; };
    __global__ void saxpy(float a, const float *x, float *y) {
      const int i = blockIdx.x * blockDim.x + threadIdx.x;
      y[i] += a * x[i];
    }
    __global__ void narrow(signed char small, unsigned natural, bool flag, long long *out) {
      out[0] = small, out[1] = natural, out[2] = flag;
    }
    __global__ void follow(Line line, Line *lines, float2 *points) {
      lines[threadIdx.x].slope += line.slope;
      points[threadIdx.x].y = line.offset;
    }
    __global__ void reverse(int *data) {
      extern __shared__ int tile[];
      tile[threadIdx.x] = data[threadIdx.x];
      __syncthreads();
      data[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
    }
    template <typename T, int by> __global__ void scale(T *data) { data[threadIdx.x] *= by; }
    __global__ void trap() { __trap(); })");
  return module;
}

auto refuses(const std::string &text) { return ThrowsMessage<ArgumentError>(HasSubstr(text)); }

TEST(Library, EveryLanguageIsToldFromItsText) {
  const std::pair<const char *, const char *> sources[] = {
      {"cuda", "__global__ void k(int n, int *p) { p[threadIdx.x] += n; }"},
      {"hip", "#include <hip/hip_runtime.h>\n"
              "__global__ void k(int n, int *p) { p[hipThreadIdx_x] += n; }"},
      {"opencl", "kernel void k(int n, global int *p) { p[get_global_id(0)] += n; }"},
      {"metal", "kernel void k(constant int &n, device int *p, uint i [[thread_position_in_grid]])"
                "{ p[i] += n; }"}};
  for (const auto &[language, text] : sources) {
    const Module module = compile(text);
    Buffer<int> values{1, 2, 3};
    module["k"][{1, 3}](10, values);
    EXPECT_EQ(module.language(), language);
    EXPECT_THAT(values, ElementsAre(11, 12, 13)) << language;
  }
}

TEST(Library, AFlagKeepsItsQuotesAndSpaces) {
  Buffer<int> length(1);
  compile("kernel void k(global int *p) { *p = sizeof TEXT; }",
          {"opencl", {R"(-DTEXT="a \"b\"")"}})["k"][{1, 1}](length);
  EXPECT_EQ(length[0], 6);
}

TEST(Library, ACommentMarksNoMnclEntry) {
  const Module module = compile(R"(#include "mncl/device/mncore2.h"
    // NO_MANGLING void first(void) {}
    /* NO_MANGLING marks an entry (and only one). */
    NO_MANGLING void second(void) {})");
  EXPECT_THAT(module.kernels(), ElementsAre("second"));
}

TEST(Library, TakesTheHostsOwnContainers) {
  const std::vector<float> x(64, 2);
  std::array<float, 64> y{};
  cuda()["saxpy"][{2, 32}](3, x, y);
  EXPECT_THAT(y, Each(6));
}

TEST(Library, ConvertsNumbersThatFit) {
  Buffer<long long> out(3);
  cuda()["narrow"][{1, 1}](-128, 4000000000LL, true, out);
  EXPECT_THAT(out, ElementsAre(-128, 4000000000LL, 1));
  const Kernel narrow = cuda()["narrow"][{1, 1}];
  EXPECT_THAT([&] { narrow(128, 0, true, out); }, refuses("'small' (signed char), takes one int8"));
  EXPECT_THAT([&] { narrow(0, -1, true, out); }, refuses("'natural'"));
  EXPECT_THAT([&] { narrow(0, 1.0, true, out); }, refuses("not the real number 1"));
  EXPECT_THAT([&] { narrow(0, 0, 2, out); }, refuses("'flag'"));
}

TEST(Library, PassesStructuresAndVectors) {
  struct Line {
    int slope;
    float offset;
  };
  Buffer<Line> lines(2, Line{1, 0});
  Buffer<float> points(4);
  const Kernel follow = cuda()["follow"][{1, 2}];
  follow(Line{5, 0.5F}, lines, points);
  EXPECT_EQ(lines[1].slope, 6);
  EXPECT_THAT(points, ElementsAre(0, 0.5, 0, 0.5));
  EXPECT_THAT([&] { follow(Line{}, lines, Buffer<float>(3)); }, refuses("elements of 8 bytes"));
  EXPECT_THAT([&] { follow(1, lines, points); }, refuses("takes 8 bytes"));
}

TEST(Library, NamesWhatDoesNotFitTheSignature) {
  const Kernel saxpy = cuda()["saxpy"];
  Buffer<float> y(4);
  const Buffer<float> fixed(4);
  EXPECT_THAT([&] { saxpy[Grid(1, 4)](1, y); }, refuses("takes 3 arguments (float a, "));
  EXPECT_THAT([&] { saxpy[Grid(1, 4)](1, Buffer<double>(4), y); },
              refuses("'x' (const float *), takes an array of float32, not an array of float64"));
  EXPECT_THAT([&] { saxpy[Grid(1, 4)](1, y, fixed); }, refuses("'y' (float *), may be written"));
  EXPECT_THAT([&] { saxpy[Grid(1, 4)](1, 2, y); }, refuses("'x'"));
  EXPECT_THAT([&] { saxpy(1, y, y); }, refuses("needs a launch size"));
  EXPECT_THAT([&] { saxpy[Grid(-1, 4)](1, y, y); }, refuses("-1 x 1 x 1 blocks"));
  EXPECT_THAT([&] { saxpy[Grid(1, 4096)](1, y, y); }, refuses("cannot launch 'saxpy'"));
  EXPECT_THAT([&] { cuda()["absent"]; }, refuses("saxpy"));
  EXPECT_THAT(y, Each(0));
}

TEST(Library, InstantiatesTemplates) {
  Buffer<double> reals{1, 2};
  cuda()["scale<double, 3>"][{1, 2}](reals);
  EXPECT_THAT(reals, ElementsAre(3, 6));
  Buffer<int> integers{1, 2};
  compile("template <typename T> kernel void twice(device T *p, uint i [[thread_position_in_grid]])"
          "{ p[i] *= 2; }")["twice<int>"][{1, 2}](integers);
  EXPECT_THAT(integers, ElementsAre(2, 4));
  EXPECT_THROW(cuda()["scale<Nothing, 3>"], CompileError);
}

TEST(Library, AnInstanceIsFoundInTheCacheToo) {
  Buffer<int> count(1);
  for (int round = 0; round < 2; ++round)
    compile("template <int n> __global__ void add(int *p) { *p += n; }")["add<3>"][{1, 1}](count);
  EXPECT_EQ(count[0], 6);
}

TEST(Library, GivesSharedMemory) {
  Buffer<int> data{1, 2, 3};
  cuda()["reverse"][{1, 3, 3 * sizeof(int)}](data);
  EXPECT_THAT(data, ElementsAre(3, 2, 1));
  compile(R"(kernel void k(local int *a, local int *b, global int *p) {
    int i = get_local_id(0);
    a[i] = p[i], b[i] = 10;
    barrier(CLK_LOCAL_MEM_FENCE);
    p[i] = a[2 - i] + b[2 - i];
  })")["k"][{1, 3}](Local{12}, Local{12}, data);
  EXPECT_THAT(data, ElementsAre(11, 12, 13));
}

TEST(Library, AQueueKeepsItsBuffersAndItsOrder) {
  const Queue queue;
  Buffer<float> y(256);
  for (int trip = 0; trip < 100; ++trip)
    cuda()["saxpy"].on(queue)[{4, 64}](1, Buffer<float>(256, 2), y);
  queue.wait();
  EXPECT_THAT(y, Each(200));
}

TEST(Library, ThreadsLaunchAtOnce) {
  std::vector<std::vector<float>> results(4, std::vector<float>(32));
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (std::vector<float> &y : results)
      threads.emplace_back([&y] {
        for (int trip = 0; trip < 50; ++trip)
          cuda()["saxpy"][{1, 32}](1, std::vector<float>(32, 1), y);
      });
  }
  EXPECT_THAT(results, Each(Each(50)));
}

TEST(Library, TheCpuGoesOnAfterAFault) {
  const Device cpu("cpu");
  EXPECT_THROW(cuda()["trap"].on(cpu)[Grid(1, 1)](), KernelError);
  Buffer<float> y(1, 1, cpu);
  cuda()["saxpy"][{1, 1}](1, y, y);
  EXPECT_EQ(y[0], 2);
}

TEST(Library, SaysWhyASourceDoesNotCompile) {
  const auto says = [](const char *text) { return ThrowsMessage<CompileError>(HasSubstr(text)); };
  EXPECT_THAT([] { compile("__global__ void k() { oops; }"); }, says(":1:23: error"));
  EXPECT_THAT([] { compile("int x;"); }, says("cannot tell the source's language"));
  EXPECT_THAT([] { compile("", {"cobol"}); }, says("no language 'cobol'"));
  EXPECT_THAT([] { compile("", {"cuda", {"-O2"}}); }, says("'-O2'"));
  EXPECT_THAT([] { compileFile("absent.cu"); }, says("cannot read 'absent.cu'"));
  EXPECT_THROW(Device("abacus"), Error);
}

} // namespace
} // namespace crosslane::api
