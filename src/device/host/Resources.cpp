#include "device/host/Resources.h"

#include "device/host/Threads.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <sched.h>
#include <unistd.h>

namespace crosslane {
namespace {

namespace fs = std::filesystem;

/// The next number of the file; none for "max", -1 or a missing file.
std::optional<uint64_t> readLimit(std::istream &file) {
  int64_t number = 0;
  if (file >> number && number > 0)
    return number;
  return std::nullopt;
}

std::optional<uint64_t> readLimit(const fs::path &path) {
  std::ifstream file(path);
  return readLimit(file);
}

std::optional<uint64_t> coresFor(std::optional<uint64_t> quota, std::optional<uint64_t> period) {
  if (!quota || !period)
    return std::nullopt;
  return (*quota + *period - 1) / *period;
}

void tighten(std::optional<uint64_t> &limit, std::optional<uint64_t> other) {
  if (other && (!limit || *other < *limit))
    limit = other;
}

/// Version 2 has one hierarchy, which names no controllers.
void readGroup(const std::string &controllers, const fs::path &group, GroupLimits &limits) {
  const std::string list = "," + controllers + ",";
  if (controllers.empty()) {
    std::ifstream file(group / "cpu.max");
    const std::optional<uint64_t> quota = readLimit(file);
    tighten(limits.cores, coresFor(quota, readLimit(file)));
    tighten(limits.memoryBytes, readLimit(group / "memory.max"));
  }
  if (list.find(",cpu,") != std::string::npos)
    tighten(limits.cores, coresFor(readLimit(group / "cpu.cfs_quota_us"),
                                   readLimit(group / "cpu.cfs_period_us")));
  if (list.find(",memory,") != std::string::npos)
    tighten(limits.memoryBytes, readLimit(group / "memory.limit_in_bytes"));
}

const GroupLimits &ownLimits() {
  static const GroupLimits limits = readGroupLimits("/proc/self/cgroup", "/sys/fs/cgroup");
  return limits;
}

/// As Open MPI or MPICH tells it.
uint64_t ranksOnThisHost() {
  for (const char *variable : {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"})
    if (const char *value = std::getenv(variable))
      return std::max(std::strtol(value, nullptr, 10), 1L);
  return 1;
}

} // namespace

GroupLimits readGroupLimits(const fs::path &membership, const fs::path &mountPoint) {
  GroupLimits limits;
  std::ifstream file(membership);
  std::string number;
  std::string controllers;
  std::string path;
  while (getline(file, number, ':') && getline(file, controllers, ':') && getline(file, path)) {
    fs::path group = mountPoint / controllers;
    readGroup(controllers, group, limits);
    for (const fs::path &child : fs::path(path).relative_path())
      readGroup(controllers, group /= child, limits);
  }
  return limits;
}

uint32_t usableCores() {
  const uint64_t allowed = coresInAffinityMask();
  const uint64_t quota = ownLimits().cores.value_or(UINT32_MAX);
  const uint64_t ranks = ranksOnThisHost();
  // MPI may have narrowed this rank's mask already; the first process still has the whole.
  cpu_set_t first;
  const bool isShared = ranks > 1 && sched_getaffinity(1, sizeof first, &first) == 0;
  const uint64_t whole = std::max<uint64_t>(isShared ? CPU_COUNT(&first) : 0, allowed);
  return std::clamp<uint64_t>(std::min(whole, quota) / ranks, 1, allowed);
}

uint64_t totalMemory() {
  const auto physical = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(physical, ownLimits().memoryBytes.value_or(physical));
}

uint64_t availableMemory() {
  std::ifstream file("/proc/meminfo");
  std::string name;
  for (uint64_t kibibytes = 0; file >> name >> kibibytes;) {
    if (name == "MemAvailable:")
      return std::min(kibibytes * 1024, totalMemory());
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return totalMemory();
}

uint64_t usableCacheBytes(uint32_t cores) {
  constexpr uint64_t bytesPerCore = uint64_t{4} << 20;
  constexpr uint32_t coresOfOneCache = 8;
  const uint64_t whole =
      std::max({sysconf(_SC_LEVEL3_CACHE_SIZE), sysconf(_SC_LEVEL2_CACHE_SIZE), 0L});
  return std::min(whole, bytesPerCore * std::max(cores, coresOfOneCache));
}

uint32_t cacheLineBytes() { return std::max(sysconf(_SC_LEVEL1_DCACHE_LINESIZE), 0L); }

uint32_t coreMegahertz() {
  if (const auto kilohertz = readLimit("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq"))
    return *kilohertz / 1000;
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);)
    if (line.starts_with("cpu MHz"))
      return std::strtoul(line.c_str() + line.find(':') + 1, nullptr, 10);
  return 0;
}

} // namespace crosslane
