#include "device/cpu/CpuDevice.h"
#include "device/host/Resources.h"
#include "runtime/Devices.h"
#include "runtime/Settings.h"
#include "runtime/Support.h"

#include <gmock/gmock.h>

namespace crosslane::cpu {
namespace {

using testing::HasSubstr;

GroupLimits limitsWith(std::initializer_list<std::pair<const char *, const char *>> files) {
  const ScratchDirectory root;
  for (const auto &[name, contents] : files)
    writeFile(root.path / name, contents);
  return readGroupLimits(root.path / "membership", root.path);
}

TEST(ControlGroups, TheTightestAncestorCountsInVersion2) {
  const GroupLimits limits = limitsWith({{"membership", "0::/a/b\n"},
                                         {"a/cpu.max", "250000 100000\n"},
                                         {"a/b/cpu.max", "max 100000\n"},
                                         {"a/memory.max", "8192\n"},
                                         {"a/b/memory.max", "4096\n"}});
  EXPECT_EQ(limits.cores, 3);
  EXPECT_EQ(limits.memoryBytes, 4096);
}

TEST(ControlGroups, AContainerSeesItsVersion1LimitsAtTheRoot) {
  const GroupLimits limits = limitsWith({{"membership", "4:memory:/box\n2:cpu,cpuacct:/box\n"},
                                         {"cpu,cpuacct/cpu.cfs_quota_us", "50000\n"},
                                         {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                                         {"memory/memory.limit_in_bytes", "4096\n"}});
  EXPECT_EQ(limits.cores, 1);
  EXPECT_EQ(limits.memoryBytes, 4096);
}

TEST(ControlGroups, NoQuotaIsNoLimit) {
  const GroupLimits limits = limitsWith({{"membership", "1:cpu:/\n"},
                                         {"cpu/cpu.cfs_quota_us", "-1\n"},
                                         {"cpu/cpu.cfs_period_us", "100000\n"}});
  EXPECT_EQ(limits.cores, std::nullopt);
  EXPECT_EQ(limits.memoryBytes, std::nullopt);
}

// Benchmarks fill this many bytes between launches, to flush the cache.
TEST(Resources, AFewCoresAreNotPromisedAWholeServersCache) {
  EXPECT_LE(usableCacheBytes(2), 32 << 20);
  EXPECT_GE(usableCacheBytes(64), usableCacheBytes(2));
}

TEST(Settings, ABadValueIsRefusedByName) {
  constexpr std::pair<const char *, const char *> settings[] = {
      {"CROSSLANE_THREADS", "0"},   {"CROSSLANE_THREADS", "-1"},
      {"CROSSLANE_THREADS", "2x"},  {"CROSSLANE_THREADS", "99999999999"},
      {"CROSSLANE_WIDTH", "12"},    {"CROSSLANE_ISA", "mmx"},
      {"CROSSLANE_FALLBACK", "yes"}};
  for (const auto &[variable, value] : settings) {
    setenv(variable, value, 1);
    const std::optional<Error> error = errorOf([] {
      settings::threads();
      optionsFromEnvironment(abi::Engine::Vector);
    });
    unsetenv(variable);
    EXPECT_THAT(error ? error->what() : "", HasSubstr(variable)) << value;
  }
}

TEST(Settings, GoodValuesReachTheOptions) {
  setenv("CROSSLANE_WIDTH", "16", 1);
  setenv("CROSSLANE_ISA", "sse4", 1);
  const DeviceOptions options = optionsFromEnvironment(abi::Engine::Vector);
  unsetenv("CROSSLANE_WIDTH");
  unsetenv("CROSSLANE_ISA");
  EXPECT_EQ(options.width, 16);
  EXPECT_EQ(options.instructionSet, "sse4");
}

TEST(DeviceTable, EachRowOpensTheDeviceItNames) {
  for (const DeviceEntry &entry : deviceTable())
    if (!entry.count)
      EXPECT_EQ(findDevice(entry.id).open().traits().id, entry.id);
}

TEST(DeviceTable, APrivateDeviceIsOfTheSelectedKindAndSurvivesItsReset) {
  const std::unique_ptr<Device> own = createPrivateDevice();
  const void *memory = own->allocate(MemoryKind::Device, 64, 0);
  selectedDevice().reset();
  EXPECT_EQ(own->traits().id, selectedDevice().traits().id);
  EXPECT_TRUE(own->findAllocation(memory));
}

TEST(DeviceTable, AnUnknownNameListsTheChoices) {
  const std::optional<Error> error = errorOf([] { findDevice("gpu"); });
  EXPECT_THAT(error ? error->what() : "", HasSubstr("cpu, reference"));
}

} // namespace
} // namespace crosslane::cpu
