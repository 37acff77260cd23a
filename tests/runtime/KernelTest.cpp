#include "compiler/Compiler.h"
#include "device/cpu/CpuDevice.h"
#include "runtime/CommandGraph.h"
#include "runtime/Support.h"

#include <cfenv>
#include <csignal>
#include <gmock/gmock.h>

namespace crosslane::cpu {
namespace {

using testing::HasSubstr;

/// Runs kernels that take one pointer, on each engine.
struct KernelTest : testing::TestWithParam<abi::Engine> {
  ScratchDirectory scratch;
  std::unique_ptr<Device> device;
  std::string container;
  std::shared_ptr<Module> module;
  int *data = nullptr;

  void build(std::string_view source, bool flushDenormals = false) {
    writeFile(scratch.path / "k.cu", source);
    const SourceBuild built =
        loadCompiler().compileSource({.path = scratch.path / "k.cu",
                                      .output = SourceOutput::Container,
                                      .flags = {"-DKERNEL=extern \"C\" __global__ void"},
                                      .flushDenormals = flushDenormals});
    if (!built.succeeded)
      throw std::runtime_error(built.diagnostics);
    container = built.output;
    setenv("CROSSLANE_CACHE_DIR", cachePath().c_str(), 1);
    load();
  }

  [[nodiscard]] std::filesystem::path cachePath() const { return scratch.path / "cache"; }

  void load() {
    device = createDevice({.engine = GetParam(), .allowFallback = false});
    module = device->loadModule({container});
    allocate();
  }

  void allocate() {
    data = static_cast<int *>(device->allocate(MemoryKind::Device, 4096, 0));
    std::fill_n(data, 1024, 0);
  }

  void launch(std::string_view name, Dimensions grid = {1, 1, 1}, Dimensions block = {1, 1, 1}) {
    device->defaultQueue().launch(module->kernel(name),
                                  {grid, block, 0, as_bytes(std::span(&data, 1))});
  }

  void run(std::string_view name, Dimensions grid = {1, 1, 1}, Dimensions block = {1, 1, 1}) {
    launch(name, grid, block);
    device->synchronize();
  }
};

INSTANTIATE_TEST_SUITE_P(, KernelTest, testing::Values(abi::Engine::Vector, abi::Engine::Reference),
                         [](const auto &test) {
                           return test.param == abi::Engine::Vector ? "cpu" : "reference";
                         });

TEST_P(KernelTest, AFaultIsNamedWithItsLineAndBlock) {
  build(R"(#define LAST if (blockIdx.x == 2 && threadIdx.x == 33)
    KERNEL store(int *p) { LAST **(int **)p = 1; }
    KERNEL wild(int *p) { LAST p[(1u << 31) + *p] = 1; }
    KERNEL copy(int *p) { LAST memcpy(p + 8, *(int **)p, 1000 + p[4]); }
    KERNEL print(int *p) { LAST printf("%s", *(char **)p + 1); }
    KERNEL stop(int *p) { LAST __trap(); }
    KERNEL twice(int *p) { LAST { void *q = malloc(4); free(q); free(q); } }
    __device__ void down(int *p, int n) { if (p[n & 1] == 0) down(p, n + 1); p[n & 7] += n; }
    KERNEL deep(int *p) { LAST down(p, 0); })");
  constexpr std::tuple<const char *, Fault, const char *> cases[] = {
      {"store", Fault::IllegalAddress, "k.cu:2"}, {"wild", Fault::IllegalAddress, "k.cu:3"},
      {"copy", Fault::IllegalAddress, "k.cu:4"},  {"print", Fault::IllegalAddress, "k.cu:5"},
      {"stop", Fault::Trapped, "k.cu:6"},         {"twice", Fault::IllegalAddress, "k.cu:7"},
      {"deep", Fault::StackOverflow, "k.cu:"}};
  for (const auto &[name, fault, line] : cases) {
    testing::internal::CaptureStderr();
    EXPECT_FAULT(fault, run(name, {3, 1, 1}, {64, 1, 1})) << name;
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                AllOf(HasSubstr(std::string("kernel '") + name), HasSubstr(line),
                      HasSubstr("block (2,0,0)")));
    device->reset();
    allocate();
  }
}

TEST_P(KernelTest, ACommandsFaultEndsItsWaitingBlocksAndLeavesTheDeviceUsable) {
  build(R"(KERNEL set(int *p) { *p = 6; }
    KERNEL fail(volatile int *p) { if (blockIdx.x == 3) __trap(); while (p[1] == 0) {} })");
  CommandGraph graph(device->executor());
  std::optional<Error> seen;
  const Launch blocks{{4, 1, 1}, {8, 1, 1}, 0, as_bytes(std::span(&data, 1))};
  testing::internal::CaptureStderr();
  const auto command =
      graph.enqueue(std::make_shared<CommandStream>(),
                    {.work = KernelLaunch{&module->kernel("fail"), blocks},
                     .epilogue = [&](const std::optional<Error> &fault) { seen = fault; }});
  graph.wait(*command);
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("k.cu:2"));
  EXPECT_EQ(command->outcome(), Outcome::Failed);
  EXPECT_EQ(seen.value().fault(), Fault::Trapped);
  run("set");
  EXPECT_EQ(*data, 6);
}

TEST_P(KernelTest, AFailedAssertionEndsWaitingBlocksAndSticksUntilReset) {
  build(R"(__device__ int count = 5;
    KERNEL bump(int *p) { *p = ++count; }
    KERNEL fail(volatile int *p) {
      assert(blockIdx.x != 3 || threadIdx.y != 1);
      if (blockIdx.x != 3) while (p[1] == 0) {}
    })");
  run("bump");
  launch("fail", {4, 1, 1}, {8, 2, 1});
  launch("bump");
  std::optional<Fault> seenByCallback;
  device->defaultQueue().call([&](std::optional<Fault> fault) { seenByCallback = fault; });
  testing::internal::CaptureStderr();
  EXPECT_FAULT(Fault::AssertFailed, device->synchronize());
  EXPECT_FAULT(Fault::AssertFailed, allocate());
  EXPECT_THAT(
      testing::internal::GetCapturedStderr(),
      testing::EndsWith("k.cu:4: void fail(volatile int *): block: [3,0,0], thread: [0,1,0] "
                        "Assertion `blockIdx.x != 3 || threadIdx.y != 1` failed.\n"));
  EXPECT_EQ(seenByCallback, Fault::AssertFailed);
  EXPECT_EQ(*data, 6);

  device->reset();
  allocate();
  run("bump");
  EXPECT_EQ(*data, 6);
  EXPECT_TRUE(device->findAllocation(module->global("count").base));
}

TEST_P(KernelTest, VariantsAreBoundedAndADamagedCacheIsRebuilt) {
  build("KERNEL add(int *p) { atomicAdd(p, 1); }");
  for (uint32_t threads = 1; threads <= 12; ++threads)
    run("add", {2, 1, 1}, {threads, 1 + (threads / 10), 1});
  EXPECT_EQ(*data, 2 * (45 + 66));
  const auto entries = filesBelow(cachePath());
  EXPECT_EQ(entries.size(), GetParam() == abi::Engine::Vector ? 10 : 1);

  for (const auto &entry : entries)
    writeFile(entry, readFile(entry).replace(100, 4, "oops"));
  load();
  run("add", {2, 3, 4});
  EXPECT_EQ(*data, 24);
}

TEST_P(KernelTest, TheFloatingPointModesOfHostAndKernelStayApart) {
  build(R"(KERNEL scale(float *p) { p[0] = p[0] * p[1]; p[2] = p[2] + p[3]; })", true);
  auto *values = reinterpret_cast<float *>(data);
  for (int round = 0; round < 200; ++round) {
    std::ranges::copy(std::array{0x1p-100F, 0x1p-40F, 1.0F, 0x1p-30F}, values);
    std::fesetround(FE_UPWARD);
    run("scale");
    const volatile float tiny = 0x1p-100F;
    const float onHost[] = {tiny * 0x1p-40F, 1 + tiny};
    std::fesetround(FE_TONEAREST);
    ASSERT_EQ(std::pair(values[0], values[2]), std::pair(0.0F, 1.0F));
    ASSERT_THAT(onHost, testing::ElementsAre(0x1p-140F, 1 + 0x1p-23F));
  }
}

TEST_P(KernelTest, TheHostsOwnFaultGoesToItsOwnHandler) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto crash = [&] {
    std::signal(SIGSEGV, [](int) { _exit(42); });
    build("KERNEL clear(int *p) { *p = 0; }");
    run("clear");
    remove_all(scratch.path);
    *static_cast<volatile int *>(data + (1 << 30)) = 1;
  };
  EXPECT_EXIT(crash(), testing::ExitedWithCode(42), "");
}

TEST(Modules, DamagedContainersAreRefused) {
  testing::internal::CaptureStderr();
  EXPECT_FAULT(Fault::InvalidImage, createDevice({})->loadModule({"not a container"}));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("cannot load"));
}

} // namespace
} // namespace crosslane::cpu
