#include "tools/profile/report/Lines.h"

#include <cmath>

namespace crosslane::profile {
namespace {

using namespace figure;

/// Code is taken to have diverged earlier if it began with this share of its idle lanes.
constexpr double inheritedShare = 0.8;

const char *kindOf(const watch::Site &site) {
  if ((site.traits & watch::trait::modifies) != 0)
    return "atomic";
  return (site.traits & watch::trait::writes) != 0 ? "store" : "load";
}

double divergenceOf(uint32_t stretch, const CountedLaunch &launch, const watch::Table &table) {
  if (stretch == watch::none || table.stretches[stretch].counter == watch::none)
    return 0;
  const auto &figures = launch.tallies[table.stretches[stretch].counter].figures;
  return static_cast<double>(figures[DivergedLanes]) /
         static_cast<double>(std::max<uint64_t>(figures[WarpLanes], 1));
}

/// The place of the branch that parted the lanes.
uint32_t causeOf(uint32_t stretch, const CountedLaunch &launch, const watch::Table &table) {
  const double divergence = divergenceOf(stretch, launch, table);
  uint32_t cause = watch::none;
  for (size_t left = table.stretches.size();
       left != 0 && table.stretches[stretch].controller != watch::none; --left) {
    const watch::Stretch &controller = table.stretches[table.stretches[stretch].controller];
    cause = controller.branch;
    stretch = controller.entry;
    if (stretch == watch::none ||
        divergenceOf(stretch, launch, table) <= inheritedShare * divergence)
      break;
  }
  return cause;
}

Json ratio(double part, double whole) { return whole == 0 ? Json() : Json(part / whole); }

Json describe(const Figures &figures) {
  const auto whole = [&](Index index) { return std::llround(figures[index]); };
  return {{"globalRequests", whole(GlobalRequests)},
          {"globalBytes", whole(GlobalBytes)},
          {"sectors", whole(Sectors)},
          {"idealSectors", whole(IdealSectors)},
          {"cacheMisses", whole(CacheMisses)},
          {"sharedRequests", whole(SharedRequests)},
          {"sharedBytes", whole(SharedBytes)},
          {"wavefronts", whole(Wavefronts)},
          {"bankConflicts", std::llround(figures[Wavefronts] - figures[IdealWavefronts])},
          {"atomicCollisions", whole(Collisions)}};
}

Json describe(const Work &work, uint32_t warpSize) {
  Json entry = {{"cost", std::llround(work.cost())},
                {"instructions", std::llround(work.instructions)},
                {"operations", std::llround(work.operations)},
                {"flops", std::llround(work.flops)},
                {"laneUse", ratio(work.operations, work.instructions * warpSize)},
                {"flopsPerByte", ratio(work.flops, work.memory[GlobalBytes])}};
  entry.update(describe(work.memory));
  return entry;
}

Json describe(const Access &access) {
  Json entry = {{"kind", access.kind},
                {"space", access.example.isShared ? "shared" : "global"},
                {"column", access.column},
                {"bytesPerLane", access.bytes}};
  entry.update(describe(access.figures));
  for (const int64_t offset : access.example.offsets)
    entry["example"].push_back(offset < 0 ? Json() : Json(offset));
  return entry;
}

} // namespace

void Work::add(const Work &more, double scale) {
  instructions += more.instructions * scale;
  operations += more.operations * scale;
  flops += more.flops * scale;
  slots += more.slots * scale;
  memory.add(more.memory.values, scale);
}

double Work::cost() const {
  return instructions + memory[Sectors] + memory[Wavefronts] + memory[Collisions];
}

void CountedKernel::add(const CountedLaunch &launch, const watch::Table &table,
                        const std::vector<reports::Place> &places) {
  dialect = launch.dialect;
  warpSize = launch.warpSize;
  blockThreads = std::max(blockThreads, launch.blockThreads);
  ++countedLaunches;
  countedThreads += launch.threads;
  blocks += launch.blocks;
  countedBlocks += launch.countedBlocks;
  const double scale =
      static_cast<double>(launch.blocks) / static_cast<double>(launch.countedBlocks);
  const auto usersPlace = [&](uint32_t index) -> const reports::Place & {
    return index == watch::none || places[index].line == 0 ? place : places[index];
  };
  const auto lineAt = [&](uint32_t index) -> Line & {
    const reports::Place &where = usersPlace(index);
    return lines.try_emplace({where.file, where.line}, where).first->second;
  };

  for (size_t index = 0; const watch::Site &site : table.sites) {
    const auto &[figures, example] = launch.tallies[index++];
    if (example.offsets.empty())
      continue;
    Line &line = lineAt(site.place);
    const uint32_t column = usersPlace(site.place).column;
    Access &access =
        line.accesses[{column, site.traits, (2 * site.bytes) + (example.isShared ? 1 : 0)}];
    if (access.example.offsets.empty() || example.waste > access.example.waste)
      access = {kindOf(site), column, site.bytes, access.figures, example};
    access.figures.add(figures, scale);
    line.work.memory.add(figures, scale);
  }

  for (uint32_t index = 0; index < table.stretches.size(); ++index) {
    const watch::Stretch &stretch = table.stretches[index];
    Figures reached;
    if (stretch.counter != watch::none)
      reached.add(launch.tallies[stretch.counter].figures, scale);
    if (reached[Passes] == 0)
      continue;
    const double divergence = divergenceOf(index, launch, table);
    const uint32_t cause = divergence == 0 ? watch::none : causeOf(index, launch, table);
    for (const auto &[where, operations, flops] : stretch.work) {
      const double instructions = reached[Passes] * operations;
      lineAt(where).work.add({instructions, reached[Lanes] * operations, reached[Lanes] * flops,
                              reached[WarpLanes] * operations},
                             1);
      if (cause == watch::none)
        continue;
      lineAt(cause).divergedInstructions += instructions * divergence;
      lineAt(cause).governedInstructions += instructions;
    }
  }
}

void CountedKernel::extrapolate() {
  // A launch that was running as the program died has been counted by neither.
  if (countedThreads == 0 || threads <= countedThreads)
    return;
  const double more = (static_cast<double>(threads) / static_cast<double>(countedThreads)) - 1;
  for (Line &line : std::views::values(lines)) {
    line.work.add(line.work, more);
    line.divergedInstructions *= 1 + more;
    line.governedInstructions *= 1 + more;
    for (Access &access : std::views::values(line.accesses))
      access.figures.add(access.figures.values, more);
  }
}

Work CountedKernel::total() const {
  Work sum;
  for (const Line &line : std::views::values(lines))
    sum.add(line.work, 1);
  return sum;
}

Json describe(const CountedKernel &kernel) {
  Json entry = {
      {"name", kernel.name},
      {"file", kernel.place.file},
      {"line", kernel.place.line},
      {"launches", kernel.launches},
      {"countedLaunches", kernel.countedLaunches},
      {"blocks", kernel.blocks},
      {"countedBlocks", kernel.countedBlocks},
      {"total", kernel.countedLaunches == 0 ? Json() : describe(kernel.total(), kernel.warpSize)},
      {"lines", Json::array()}};
  for (const Line &line : std::views::values(kernel.lines)) {
    Json row = {{"file", line.place.file},
                {"line", line.place.line},
                {"text", line.place.text.value_or("")}};
    row.update(describe(line.work, kernel.warpSize));
    row["accesses"] = Json::array();
    for (const Access &access : std::views::values(line.accesses))
      row["accesses"].push_back(describe(access));
    entry["lines"].push_back(std::move(row));
  }
  return entry;
}

} // namespace crosslane::profile
