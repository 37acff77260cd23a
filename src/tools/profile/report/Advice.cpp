#include "tools/profile/report/Advice.h"

#include "tools/report/SourceFiles.h"

#include <fmt/format.h>

namespace crosslane::profile {
namespace {

using namespace figure;

/// A loss is worth a word if it is this share of the kernel's cost, and this much above the ideal.
constexpr double leastShare = 0.03;
constexpr double leastExcess = 1.5;
/// A warp that spans two rows, or an array that starts within a sector, costs one sector more.
constexpr double leastSpareSectors = 2;
constexpr double leastIdleShare = 0.4;
constexpr double leastCollidingShare = 0.5;
/// Below this many, nobody minds how threads are grouped.
constexpr uint64_t manyThreads = 1024;

struct Words {
  std::string_view dialect;
  const char *threadX;
  const char *shared;
  const char *block;
};

constexpr Words vocabularies[] = {
    {"opencl", "get_global_id(0)", "local memory", "work-group"},
    {"metal", "the x of the thread's position", "threadgroup memory", "threadgroup"},
    {"", "threadIdx.x", "shared memory", "block"}};

/// The distance between neighbouring lanes, if most have the same.
std::optional<int64_t> strideOf(const Example &example) {
  std::map<int64_t, size_t> distances;
  size_t pairs = 0;
  for (int64_t previous = -1; const int64_t offset : example.offsets) {
    if (offset >= 0 && previous >= 0 && offset != previous) {
      ++distances[std::abs(offset - previous)];
      ++pairs;
    }
    previous = offset >= 0 ? offset : previous;
  }
  for (const auto &[distance, count] : distances)
    if (2 * count > pairs)
      return distance;
  return std::nullopt;
}

std::string onCoalescing(const Access &access, const Words &words) {
  const Figures &figures = access.figures;
  const std::optional<int64_t> stride = strideOf(access.example);
  const std::string use = fmt::format("{:.0f} of each {} bytes {}",
                                      sectorBytes * figures[IdealSectors] / figures[Sectors],
                                      sectorBytes, access.kind[0] == 'l' ? "fetched" : "written");
  if (!stride || *stride == access.bytes)
    return fmt::format("scattered addresses use {}; order the data or the work so that "
                       "neighbouring threads touch neighbouring elements",
                       use);
  if (*stride >= int64_t{bankCount} * bankBytes * 2)
    return fmt::format("a stride of {} bytes uses {}; let {} index the last dimension, or turn a "
                       "tile in {}",
                       *stride, use, words.threadX, words.shared);
  return fmt::format("a stride of {} bytes uses {}; give neighbouring threads neighbouring "
                     "elements, with an array for each field",
                     *stride, use);
}

std::string onBanks(const Access &access, const Words &words) {
  const std::optional<int64_t> stride = strideOf(access.example);
  const auto active =
      std::ranges::count_if(access.example.offsets, [](int64_t at) { return at >= 0; });
  const bool walksColumn = stride && *stride >= 64 && active >= bankCount;
  return fmt::format(
      "{} lanes on the same bank of {}, so a {} takes {:.3g} turns instead of "
      "{:.3g}; {}",
      walksColumn ? fmt::format("a stride of {} bytes puts", *stride) : "the index puts",
      words.shared, access.kind, access.figures[Wavefronts] / access.figures[SharedRequests],
      access.figures[IdealWavefronts] / access.figures[SharedRequests],
      walksColumn ? "pad each row by one element"
                  : "let neighbouring threads use neighbouring elements");
}

class Adviser {
public:
  explicit Adviser(const CountedKernel &kernel)
      : kernel(kernel), total(kernel.total()),
        words(*std::ranges::find_if(vocabularies, [&](const Words &row) {
          return row.dialect.empty() || row.dialect == kernel.dialect;
        })) {}

  std::vector<Advice> advise() && {
    for (const Line &line : std::views::values(kernel.lines)) {
      for (const Access &access : std::views::values(line.accesses))
        consider(line, access);
      considerBranch(line);
    }
    considerBlocks();
    std::erase_if(advice, [](const Advice &one) {
      return one.share < leastShare || !one.place.text || reports::isSystemFile(one.place.path);
    });
    std::ranges::stable_sort(advice, std::greater(), &Advice::share);
    return std::move(advice);
  }

private:
  /// A line gets one piece of each kind, in the words of its worst access.
  void offer(reports::Place place, uint32_t column, const char *kind, std::string message,
             double loss) {
    place.column = column;
    Advice fresh{std::move(place), kind, std::move(message), loss / total.cost()};
    const auto same = std::ranges::find_if(advice, [&](const Advice &other) {
      return other.kind == std::string_view(kind) && other.place.file == fresh.place.file &&
             other.place.line == fresh.place.line;
    });
    if (same == advice.end())
      return advice.push_back(std::move(fresh));
    const double share = same->share + fresh.share;
    if (fresh.share > same->share)
      *same = std::move(fresh);
    same->share = share;
  }

  void consider(const Line &line, const Access &access) {
    const Figures &figures = access.figures;
    const double spareSectors = figures[Sectors] - figures[IdealSectors];
    if (figures[Sectors] > 0 && figures[Sectors] >= leastExcess * figures[IdealSectors] &&
        spareSectors >= leastSpareSectors * figures[GlobalRequests])
      offer(line.place, access.column, "coalescing", onCoalescing(access, words), spareSectors);
    if (figures[Wavefronts] > 0 && figures[Wavefronts] >= leastExcess * figures[IdealWavefronts])
      offer(line.place, access.column, "bank-conflict", onBanks(access, words),
            figures[Wavefronts] - figures[IdealWavefronts]);
    if (figures[Collisions] >= leastCollidingShare * figures[Lanes])
      offer(
          line.place, access.column, "atomics",
          fmt::format("{:.0f} % of the lanes queue for an address that another lane of their warp "
                      "updates; combine the values in the warp or the {} first",
                      100 * figures[Collisions] / figures[Lanes], words.block),
          figures[Collisions]);
  }

  void considerBranch(const Line &line) {
    if (line.divergedInstructions > leastIdleShare * line.governedInstructions)
      offer(line.place, 0, "divergence",
            fmt::format("threads of one warp part here, and {:.0f} % of the lanes idle in the code "
                        "that follows; let neighbouring threads take the same path",
                        100 * line.divergedInstructions / line.governedInstructions),
            line.divergedInstructions);
  }

  void considerBlocks() {
    const double absent = 1 - (total.slots / (total.instructions * kernel.warpSize));
    if (absent >= leastIdleShare && kernel.threads >= manyThreads * kernel.launches)
      offer(kernel.place, 0, "block-size",
            fmt::format("a {} of {} threads leaves {:.0f} % of its warps' lanes empty; use a "
                        "multiple of {}",
                        words.block, kernel.blockThreads, 100 * absent, kernel.warpSize),
            absent * total.instructions);
  }

  const CountedKernel &kernel;
  const Work total;
  const Words &words;
  std::vector<Advice> advice;
};

} // namespace

std::vector<Advice> adviceFor(const CountedKernel &kernel) { return Adviser(kernel).advise(); }

} // namespace crosslane::profile
