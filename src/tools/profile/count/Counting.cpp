#include "tools/profile/count/Counting.h"

#include "device/cpu/running/Runner.h"
#include "runtime/Recorder.h"
#include "runtime/Settings.h"
#include "tools/profile/count/Pattern.h"

#include <bit>
#include <map>

namespace crosslane::profile {
namespace {

using namespace figure;

/// A kernel's launches are counted until it has had so many, or so many samples' worth of threads.
/// After that, those whose number is a power of two are.
constexpr uint64_t earlyLaunches = 256;
constexpr uint64_t earlySamples = 4;
constexpr uint64_t fewestSampledBlocks = 16;

std::string lineOf(const nlohmann::json &note) {
  return note.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

struct Process {
  struct Progress {
    uint64_t launches = 0;
    uint64_t countedThreads = 0;
  };

  static Process &instance() {
    static auto &process = *new Process;
    return process;
  }

  uint32_t numberOf(const std::shared_ptr<const watch::Table> &table) {
    const std::scoped_lock lock(mutex);
    const auto [entry, isNew] = tables.try_emplace(table, tables.size() + 1);
    if (isNew)
      Recorder::active()->note(lineOf({{"table", entry->second}, {"text", toText(*table)}}));
    return entry->second;
  }

  const CountSettings settings = nlohmann::json::parse(settings::countSettings().value());
  std::mutex mutex;
  std::map<uint32_t, Progress> kernels;
  std::map<std::shared_ptr<const watch::Table>, uint32_t> tables;
};

class LaunchCounter;

class BlockCounter final : public BlockWatcher {
public:
  BlockCounter(LaunchCounter &launch, const watch::Table &table, uint32_t warpSize)
      : tallies(table.sites.size()), launch(launch), sites(table.sites), patterns(sites.size()),
        warpSize(warpSize), cache(Process::instance().settings) {}

  void begin(abi::BlockContext &context) {
    context.exchange = &exchange;
    runner = cpu::Runner::active();
    threads = context.blockSize[0] * context.blockSize[1] * context.blockSize[2];
    cache.clear();
  }

  void onEvent(uint32_t site, uint32_t firstThread, uint64_t lanes,
               uint32_t uniformOperands) noexcept override {
    if (lanes == 0)
      return;
    auto &figures = tallies[site].figures;
    const uint32_t present = std::min(warpSize, threads - firstThread);
    const bool isPrefix = (lanes & (lanes + 1)) == 0;
    const uint32_t active = isPrefix ? std::bit_width(lanes) : std::popcount(lanes);
    ++figures[Passes];
    figures[Lanes] += active;
    figures[WarpLanes] += present;
    figures[DivergedLanes] += isPrefix ? 0 : present - active;
    if (sites[site].event == watch::Event::Request)
      countRequest(site, {exchange.operands[0], (uniformOperands & 1) != 0 ? 1 : warpSize}, lanes,
                   active);
  }

  void onStall(void (*giveWay)()) noexcept override { giveWay(); }
  void onEnd(bool hasFinished) noexcept override;

  std::vector<Tally> tallies;

private:
  void countRequest(uint32_t site, std::span<const uint64_t> addresses, uint64_t lanes,
                    uint32_t active) {
    const uint64_t base = addresses[addresses.size() == 1 ? 0 : std::countr_zero(lanes)];
    const auto *pointer = std::bit_cast<const void *>(base);
    const bool isShared = runner->isShared(pointer);
    const uint32_t bytes = sites[site].bytes;
    auto &[figures, example] = tallies[site];
    Pattern &pattern = patterns[site];
    pattern.update(addresses, lanes, bytes, seen);
    const uint64_t inShared = base - reinterpret_cast<uintptr_t>(runner->context.shared);
    uint32_t waste = 0;
    if (isShared) {
      const auto [wavefronts, ideal] = pattern.banks(inShared, seen);
      ++figures[SharedRequests];
      figures[SharedBytes] += uint64_t{active} * bytes;
      figures[Wavefronts] += wavefronts;
      figures[IdealWavefronts] += ideal;
      waste = wavefronts - ideal;
    } else {
      uint32_t sectors = 0;
      uint32_t misses = 0;
      pattern.forEachSector(base, seen, [&](uint64_t sector) {
        ++sectors;
        misses += cache.misses(sector) ? 1 : 0;
      });
      const uint32_t ideal = std::min(sectors, pattern.idealSectors());
      ++figures[GlobalRequests];
      figures[GlobalBytes] += uint64_t{active} * bytes;
      figures[Sectors] += sectors;
      figures[IdealSectors] += ideal;
      figures[CacheMisses] += misses;
      waste = sectors - ideal;
    }
    if ((sites[site].traits & watch::trait::modifies) != 0) {
      figures[Collisions] += active - pattern.distinctAddresses;
      waste += active - pattern.distinctAddresses;
    }
    if (example.offsets.empty() || waste > example.waste)
      example = {isShared, waste, offsetsOf(pattern, isShared ? inShared : base, isShared)};
  }

  [[nodiscard]] std::vector<int64_t> offsetsOf(const Pattern &pattern, uint64_t base,
                                               bool isShared) const {
    std::vector<int64_t> offsets(warpSize, -1);
    uint64_t origin = isShared ? 0 : base;
    for (uint64_t rest = pattern.lanes; rest != 0; rest &= rest - 1)
      origin = std::min(origin, base + pattern.offsets[std::countr_zero(rest)]);
    for (uint64_t rest = pattern.lanes; rest != 0; rest &= rest - 1)
      offsets[std::countr_zero(rest)] = static_cast<int64_t>(base - (origin / 128 * 128)) +
                                        pattern.offsets[std::countr_zero(rest)];
    return offsets;
  }

  watch::Exchange exchange{};
  LaunchCounter &launch;
  const std::vector<watch::Site> &sites;
  std::vector<Pattern> patterns;
  const uint32_t warpSize;
  CacheModel cache;
  SeenSet seen;
  const cpu::Runner *runner = nullptr;
  uint32_t threads = 0;
};

class LaunchCounter final : public LaunchWatcher {
public:
  LaunchCounter(CountedLaunch result, uint64_t sampledBlocks)
      : result(std::move(result)), sampledBlocks(sampledBlocks) {}

  [[nodiscard]] Watching watching() const override { return Watching::Counts; }

  /// The blocks are cut into equal runs, and a hash picks one of each.
  [[nodiscard]] uint64_t nextSampledBlock(uint64_t block) const noexcept override {
    const auto startOf = [&](uint64_t run) {
      return static_cast<uint64_t>(((__uint128_t{run} * result.blocks) + sampledBlocks - 1) /
                                   sampledBlocks);
    };
    for (auto run = static_cast<uint64_t>(__uint128_t{block} * sampledBlocks / result.blocks);;
         ++run) {
      const uint64_t hash = ((run + 1) * 0x9e3779b97f4a7c15) >> 32;
      const uint64_t picked = startOf(run) + (hash % (startOf(run + 1) - startOf(run)));
      if (picked >= block)
        return picked;
    }
  }

  BlockWatcher &beginBlock(const cpu::Grid &grid, abi::BlockContext &context) noexcept override {
    const std::scoped_lock lock(mutex);
    table = grid.code.counted->sites;
    if (idle.empty())
      idle.push_back(
          counters.emplace_back(std::make_unique<BlockCounter>(*this, *table, result.warpSize))
              .get());
    BlockCounter &counter = *idle.back();
    idle.pop_back();
    counter.begin(context);
    ++result.countedBlocks;
    return counter;
  }

  void recycle(BlockCounter &counter) {
    const std::scoped_lock lock(mutex);
    idle.push_back(&counter);
  }

  void onEnd() noexcept override {
    if (table) {
      result.table = Process::instance().numberOf(table);
      result.tallies.resize(table->sites.size());
    }
    for (const std::unique_ptr<BlockCounter> &counter : counters)
      for (size_t site = 0; site < result.tallies.size(); ++site) {
        auto &[figures, example] = result.tallies[site];
        const Tally &part = counter->tallies[site];
        std::ranges::transform(figures, part.figures, figures.begin(), std::plus());
        if (example.offsets.empty() || part.example.waste > example.waste)
          example = part.example;
      }
    Recorder::active()->note(lineOf({{"launch", result}}));
  }

private:
  CountedLaunch result;
  const uint64_t sampledBlocks;
  std::mutex mutex;
  std::shared_ptr<const watch::Table> table;
  std::vector<std::unique_ptr<BlockCounter>> counters;
  std::vector<BlockCounter *> idle;
};

void BlockCounter::onEnd(bool /*hasFinished*/) noexcept { launch.recycle(*this); }

} // namespace

std::shared_ptr<LaunchWatcher> counterFor(const Kernel &kernel, const Launch &launch) {
  if (!Recorder::active())
    return nullptr;
  Process &process = Process::instance();
  const uint64_t sample = process.settings.sampleThreads;
  const spans::Label label = Recorder::active()->labelOf(kernel, launch);
  const uint32_t blockThreads = launch.block[0] * launch.block[1] * launch.block[2];
  const uint64_t sampledBlocks =
      sample == 0 ? launch.blocks()
                  : std::min(launch.blocks(), std::max(sample / blockThreads, fewestSampledBlocks));

  const std::scoped_lock lock(process.mutex);
  auto &[launches, countedThreads] = process.kernels[label.topic];
  const bool isEarly = ++launches <= earlyLaunches && countedThreads / earlySamples < sample;
  if (sample != 0 && !isEarly && !std::has_single_bit(launches))
    return nullptr;
  countedThreads += sampledBlocks * blockThreads;
  return std::make_shared<LaunchCounter>(CountedLaunch{.topic = label.topic,
                                                       .dialect = kernel.unit().dialect,
                                                       .warpSize = kernel.unit().warpSize,
                                                       .blockThreads = blockThreads,
                                                       .threads = label.amount,
                                                       .blocks = launch.blocks()},
                                         sampledBlocks);
}

} // namespace crosslane::profile
