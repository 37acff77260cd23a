#include "tools/check/host/HostAccesses.h"

#include "device/cpu/running/Runner.h"
#include "runtime/Process.h"
#include "tools/check/host/CheckedMemory.h"
#include "tools/check/report/Races.h"

namespace crosslane::check {
namespace {

using cpu::Access;
using cpu::pageBytes;

/// Closes again what the region's guards ask for within the range.
void applyGuards(const Region &region, uintptr_t begin, uintptr_t end, bool onlyIfBarsReads) {
  for (const bool barsReads : {false, true})
    for (const Guard &guard : region.guards)
      if (guard.barsReads == barsReads && (barsReads || !onlyIfBarsReads) && guard.begin < end &&
          begin < guard.end)
        region.arena->setHostAccess(std::max(begin, guard.begin), std::min(end, guard.end),
                                    barsReads ? Access::None : Access::Read);
}

/// A system call fails on a closed page, so a copy leaves open one that it shares with a part of
/// the buffer which the host may be filling meanwhile.
Guard guardFor(const Footprint &footprint, const Operation &operation) {
  const Region &region = *footprint.region;
  const bool takesLastPage = operation.isLaunch() || footprint.end == region.base + region.bytes;
  const auto toPage = [](uintptr_t address, bool up) {
    return (address + (up ? pageBytes - 1 : 0)) & ~(pageBytes - 1);
  };
  return {operation.step, toPage(footprint.begin, !operation.isLaunch()),
          toPage(footprint.end, takesLastPage), footprint.writes};
}

} // namespace

void HostAccesses::guard(const Operation &operation) {
  if (operation.hasSignalledHost)
    return;
  for (const Footprint &footprint : operation.footprints) {
    Region &region = *footprint.region;
    const Guard added = guardFor(footprint, operation);
    if (region.isFreed || added.begin >= added.end)
      continue;
    std::erase_if(region.guards, [&](const Guard &earlier) {
      return earlier.command.chain == added.command.chain && earlier.begin == added.begin &&
             earlier.end == added.end && earlier.barsReads == added.barsReads;
    });
    region.guards.push_back(added);
    region.arena->setHostAccess(added.begin, added.end,
                                added.barsReads ? Access::None : Access::Read);
    if (!added.barsReads)
      applyGuards(region, added.begin, added.end, /*onlyIfBarsReads=*/true);
  }
}

void HostAccesses::lift(Operation &operation) {
  for (const Footprint &footprint : std::exchange(operation.footprints, {})) {
    Region &region = *footprint.region;
    const Guard lifted = guardFor(footprint, operation);
    if (std::erase_if(region.guards, [&](const Guard &guard) {
          return guard.command.command == operation.step.command &&
                 guard.barsReads == lifted.barsReads;
        }) == 0)
      continue;
    region.arena->setHostAccess(lifted.begin, lifted.end, Access::ReadWrite);
    applyGuards(region, lifted.begin, lifted.end, /*onlyIfBarsReads=*/false);
  }
}

void HostAccesses::closeAgain() {
  for (const Opening &opening : std::exchange(openings, {}))
    opening.arena->setHostAccess(opening.begin, opening.end, Access::None);
}

bool HostAccesses::onFault(uintptr_t address, bool writes, const void *instruction) {
  std::unique_lock lock(checker.turn, std::defer_lock);
  if (!isForkedChild()) // The holder may not exist there.
    lock.lock();
  Region *region = checker.regions.nearest(address);
  if (!region)
    return false;
  // A kernel's own libraries, as for printf and images, go through the program's view.
  const bool isByHost = !cpu::Runner::active() && !isForkedChild();
  Opening opening{region->arena, address, address + 1};
  if (region->isOpenToHost && !region->isFreed) {
    if (isByHost)
      reportRaces(*region, address, writes, HostStack::capture(instruction));
    return opening.arena->setHostAccess(opening.begin, opening.end, Access::ReadWrite);
  }
  if (isByHost) {
    reportForbidden(*region, address, writes, HostStack::capture(instruction));
    region->initialisation.markWhollySet();
  }
  if (region->reaches(address))
    opening = {region->arena, region->base, std::max(region->base + region->bytes, opening.end)};
  if (!region->isOpenToHost)
    openings.push_back(opening);
  return opening.arena->setHostAccess(opening.begin, opening.end, Access::ReadWrite);
}

void HostAccesses::reportForbidden(Region &region, uintptr_t address, bool writes,
                                   const HostStack &stack) {
  checker.log.report({region.isFreed ? Problem::UseAfterFree : Problem::HostPointer, &stack}, [&] {
    const Subject subject(Target::of(region), address, nullptr, region.owner->words());
    const char *verb = writes ? "writes" : "reads";
    Finding finding{
        .locations = {stack.locate(
            fmt::format("the host {} at offset {}", verb, subject.memory.offset), true)}};
    if (region.isFreed) {
      finding.kind = kind::useAfterFree;
      finding.message = fmt::format("the host {} {} that has been freed", verb, subject.text());
      finding.hint = "free it only after its last use";
    } else {
      finding.kind = kind::hostPointer;
      finding.message = fmt::format("the host {} the device's memory directly", verb);
      finding.hint = "copy the data between host and device, or allocate it as managed memory";
    }
    subject.addTo(finding, nullptr);
    return finding;
  });
}

void HostAccesses::reportRaces(Region &region, uintptr_t address, bool writes,
                               const HostStack &stack) {
  if (address - region.base >= region.bytes)
    return;
  const Timeline &timeline = checker.timeline;
  for (const Record record : region.history->at(address - region.base, timeline.era())) {
    const EarlierAccess earlier{timeline.agentAt(timeline.era() + record.tick()), record};
    const Operation *operation = earlier.agent.operation;
    if (!operation || operation->hasSignalledHost || !(writes || record.writes()) ||
        record.isAtomic() || earlier.has(watch::trait::isVolatile))
      continue;
    checker.log.report({Problem::Race, &stack, earlier.identity()}, [&] {
      const Subject subject(Target::of(region), address, earlier.site(), *operation->words);
      Finding finding{
          .kind = kind::race,
          .message = fmt::format("data race on {} between the host and the device", subject.text()),
          .hint = fmt::format("call {} before the host uses it", operation->words->waitForQueue),
          .kernel = operation->kernel,
          .locations = {stack.locate(writes ? "written by the host" : "read by the host", true)}};
      earlier.addTo(finding, "which the host has not waited for", true);
      subject.addTo(finding, nullptr);
      return finding;
    });
  }
}

} // namespace crosslane::check
