// A kernel's counts, gathered by source line and scaled up from the sample.
#pragma once

#include "compiler/WatchAbi.h"
#include "tools/profile/count/Tally.h"
#include "tools/profile/report/Logs.h"
#include "tools/report/Locator.h"

#include <set>

namespace crosslane::profile {

struct Figures {
  std::array<double, figure::Count> values{};

  double operator[](figure::Index index) const { return values[index]; }
  void add(const auto &more, double scale) {
    for (size_t index = 0; index < values.size(); ++index)
      values[index] += static_cast<double>(more[index]) * scale;
  }
};

/// The requests of one kind at one column.
struct Access {
  const char *kind = "";
  uint32_t column = 0;
  uint32_t bytes = 0;
  Figures figures;
  Example example;
};

struct Work {
  /// Of warps; the rest are of lanes.
  double instructions = 0;
  double operations = 0;
  double flops = 0;
  /// The operations if every lane that a warp has had been on.
  double slots = 0;
  Figures memory;

  void add(const Work &more, double scale);
  /// Instructions, sectors, wavefronts and collisions, each as one. It ranks lines, and is no time.
  [[nodiscard]] double cost() const;
};

struct Line {
  reports::Place place;
  Work work;
  std::map<std::tuple<uint32_t, uint32_t, uint32_t>, Access> accesses;
  /// In the code that this line's branch governs: the instructions that divergence wastes, and all.
  double divergedInstructions = 0;
  double governedInstructions = 0;
};

struct CountedKernel {
  std::string name;
  reports::Place place;
  std::string dialect;
  uint32_t warpSize = 0;
  uint32_t blockThreads = 0;
  /// Of the whole run.
  uint64_t launches = 0;
  uint64_t threads = 0;
  /// Of the launches that were counted.
  uint64_t countedLaunches = 0;
  uint64_t countedThreads = 0;
  uint64_t blocks = 0;
  uint64_t countedBlocks = 0;
  std::map<std::pair<std::string, uint32_t>, Line> lines;

  /// Takes a kernel's table, with the user's place for each of its own.
  void add(const CountedLaunch &launch, const watch::Table &table,
           const std::vector<reports::Place> &places);
  /// Makes the counted launches stand for all.
  void extrapolate();
  [[nodiscard]] Work total() const;
};

Json describe(const CountedKernel &kernel);

} // namespace crosslane::profile
