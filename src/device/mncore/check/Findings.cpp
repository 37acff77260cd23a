#include "device/mncore/check/Findings.h"

#include "device/mncore/check/Marks.h"
#include "runtime/Settings.h"
#include "tools/check/report/HostStack.h"
#include "tools/check/report/Log.h"

#include <filesystem>
#include <fmt/format.h>
#include <mutex>

namespace crosslane::mncore {
namespace {

using findings::Finding;

struct Site {
  findings::SourcePlace place;
  /// By Space.
  std::array<std::string, 4> regionsRead;

  auto operator<=>(const Site &) const = default;
};

/// Never destroyed, as the log's keys point into it.
struct Registry {
  std::mutex mutex;
  check::Log log{*settings::checkFolder()};
  std::map<Site, uint32_t> numbers;
  std::vector<const Site *> sites = {nullptr};
};

Registry &registry() {
  static Registry &instance = *new Registry;
  return instance;
}

std::string workingDirectory() {
  std::error_code ignored;
  return std::filesystem::current_path(ignored);
}

findings::SourcePlace placeOf(const Program &program, const Place &place,
                              const std::string &directory) {
  return {program.files[place.file], directory, place.line, place.column};
}

findings::Location located(const Site *site, std::string label, bool identifies = true) {
  return {.label = std::move(label), .places = {site->place}, .identifies = identifies};
}

/// `describe` gets the two sites. Zero is none.
void report(check::Problem problem, uint32_t first, uint32_t second, const Launch &launch,
            auto describe) {
  Registry &all = registry();
  const std::scoped_lock lock(all.mutex);
  all.log.report({problem, all.sites[first], all.sites[second]}, [&] {
    Finding finding = describe(all.sites);
    finding.kernel = launch.kernel;
    return finding;
  });
}

const DramBuffer *bufferOf(const Launch &launch, const Region *region, const FarPlace &place) {
  if (place.space != Space::Dram)
    return nullptr;
  if (region)
    return &launch.arguments[region->argument].buffer;
  const auto found = std::ranges::find_if(launch.buffers, [&](const DramBuffer &buffer) {
    return buffer.address == place.window.begin && buffer.longWords[place.unit] != 0;
  });
  return found == launch.buffers.end() ? nullptr : &*found;
}

std::string nameOfMemory(Word mark, const Site &site) {
  const auto origin = static_cast<unsigned>(mark::originIn(mark));
  if (mark::originIn(mark) == mark::matrixOrigin)
    return "a matrix register";
  if (origin < mark::firstSpace)
    return std::string(nameOf(static_cast<Store>(origin)));
  const std::string_view space = nameOf(static_cast<Space>(origin - mark::firstSpace));
  const std::string &region = site.regionsRead[origin - mark::firstSpace];
  return region.empty() ? std::string(space) : fmt::format("'{}' in {}", region, space);
}

} // namespace

void openLog() { registry(); }

void logRepeats() {
  const std::scoped_lock lock(registry().mutex);
  registry().log.writeCounts(true);
}

std::vector<uint32_t> sitesOf(const Program &program) {
  const std::string directory = workingDirectory();
  Registry &all = registry();
  const std::scoped_lock lock(all.mutex);
  std::vector<uint32_t> numbers;
  for (const Statement &statement : program.statements) {
    Site site{placeOf(program, statement.place, directory)};
    const auto noteRegion = [&](const FarOperand &operand, unsigned, bool isWrite) {
      if (operand.region && !isWrite)
        site.regionsRead[static_cast<int>(operand.space)] = program.regions[*operand.region].name;
    };
    if (const auto *step = std::get_if<Step>(&statement.action))
      step->forEachFarOperand(noteRegion);
    else if (const auto *move = std::get_if<Move>(&statement.action))
      noteRegion(move->from.start, 0, false);
    const auto [entry, isNew] = all.numbers.try_emplace(std::move(site), all.sites.size());
    if (isNew)
      all.sites.push_back(&entry->first);
    numbers.push_back(entry->second);
  }
  return numbers;
}

void Reporter::overrun(uint32_t site, const FarOperand &operand, const Overrun &overrun) const {
  // A statement's read and its write are different findings.
  report(
      check::Problem::OutOfBounds, site, overrun.isWrite ? site : 0, launch,
      [&](const auto &sites) {
        const auto &[space, unit, address, window] = overrun.place;
        const Region *region = operand.region ? &program.regions[*operand.region] : nullptr;
        const char *access = overrun.isWrite ? "write" : "read";
        const char *done = overrun.isWrite ? "written" : "read";
        Finding finding{
            .kind = findings::kind::outOfBounds,
            .hint = fmt::format("the model {}, but a board would {} whatever lies there; check the "
                                "transfer's offset and length",
                                overrun.isWrite ? "drops them" : "gives zeros",
                                overrun.isWrite ? "overwrite" : "read")};
        if (window.begin == Window{}.begin) {
          finding.message =
              fmt::format("{} in DRAM that starts outside a buffer and runs into it", access);
          finding.locations = {located(sites[site], fmt::format("{} long words of it are {} here",
                                                                overrun.longWordsOutside, done))};
          return finding;
        }
        const int64_t size = window.end - window.begin;
        const int64_t offset =
            (address < window.begin ? address : std::max(address, window.end)) - window.begin;
        const std::string name = region ? region->name : "";
        finding.message = fmt::format(
            "{} {} of {}, which has {} long words in {} {}", access,
            offset < 0 ? "before the start" : "past the end",
            name.empty() ? space == Space::Dram ? "a buffer" : "an allocation" : "'" + name + "'",
            size, space == Space::Dram ? fmt::format("group {}'s", unit) : "each", nameOf(space));
        finding.memory = {space == Space::Dram ? "global" : "shared", name, size * sizeof(LongWord),
                          offset * static_cast<int64_t>(sizeof(LongWord))};
        finding.locations = {located(
            sites[site], fmt::format("{} long words outside it are {} here, from long word {}",
                                     overrun.longWordsOutside, done, offset))};
        if (const DramBuffer *buffer = bufferOf(launch, region, overrun.place);
            buffer && buffer->allocatedAt)
          finding.locations.push_back(buffer->allocatedAt->locate("allocated here", false));
        else if (region && region->allocatedAt)
          finding.locations.push_back(
              {.label = "allocated here",
               .places = {placeOf(program, *region->allocatedAt, workingDirectory())},
               .identifies = false});
        return finding;
      });
}

void Reporter::race(Space space, Touched later, Touched transfer, uint8_t tag) const {
  report(check::Problem::Race, later.site, transfer.site, launch, [&](const auto &sites) {
    return Finding{
        .kind = findings::kind::race,
        .message = fmt::format("{} is {} while a transfer may still be {} it", nameOf(space),
                               later.isWrite ? "written" : "read",
                               transfer.isWrite ? "writing" : "reading"),
        .hint =
            tag == 0
                ? "give the transfer a tag, as in /n64i01, and put 'nop; wait i01' before this use"
                : fmt::format("put 'nop; wait i{:02x}' before this use", tag),
        .locations = {located(sites[later.site], later.isWrite ? "written here" : "read here"),
                      located(sites[transfer.site],
                              "the transfer starts here, and nothing has waited for it")}};
  });
}

void Reporter::unwritten(Word mark, uint32_t site, Exposure exposure) const {
  const bool isComputed = (mark & mark::computedBit) != 0;
  // Transfers come in blocks, so a copy may only be carrying padding.
  const bool isDoubtful = exposure == Exposure::PartOfUpload && !isComputed;
  const uint32_t origin = mark::siteOf(mark);
  report(check::Problem::Uninitialised, origin, isDoubtful ? origin : 0, launch,
         [&](const auto &sites) {
           Finding finding{
               .kind = findings::kind::uninitialized,
               .severity = isDoubtful ? findings::Severity::Warning : findings::Severity::Error,
               .message = fmt::format("read of {} where it was never written",
                                      nameOfMemory(mark, *sites[origin])),
               .hint = "write it first: on a board it holds what an earlier program left",
               .locations = {located(sites[origin], "read here")}};
           const char *fate = exposure == Exposure::Dump    ? "is dumped"
                              : exposure == Exposure::Print ? "is printed"
                                                            : "leaves the chip";
           if (site != origin)
             finding.locations.push_back(located(
                 sites[site],
                 fmt::format("{} {} here", isComputed ? "what is computed from it" : "a copy of it",
                             fate),
                 false));
           return finding;
         });
}

} // namespace crosslane::mncore
