#include "tools/check/kernel/BlockCheck.h"

#include "device/cpu/running/Runner.h"

#include <cassert>
#include <cmath>
#include <fmt/ranges.h>

namespace crosslane::check {
namespace {

using namespace std::chrono_literals;
using Kind = watch::Event;

/// Enough for the scheduler to count the block as stalled, and to start another.
constexpr auto firstPause = 300us;

} // namespace

void BlockCheck::begin(abi::BlockContext &context) {
  context.exchange = &exchange;
  block.context = &context;
  block.index = (((uint64_t{context.blockIndex[2]} * context.gridSize[1]) + context.blockIndex[1]) *
                 context.gridSize[0]) +
                context.blockIndex[0];
  block.threads = context.blockSize[0] * context.blockSize[1] * context.blockSize[2];
  block.lastTicket = {};
  block.warps.clear();
  for (uint32_t first = 0; first < block.threads; first += block.warpSize)
    block.warps.push_back({~Lanes{0} >> (64 - std::min(block.warpSize, block.threads - first))});
  block.waitsAt.assign(block.threads, nullptr);
  beginTurn();
  targets.beginBlock();
  order.beginBlock();
  unset.beginBlock();
  admission.beginBlock();
  atomics.beginBlock();
  barriers.beginBlock();
  meetings.beginBlock();
  block.checker.deadlocks.add(block);
}

void BlockCheck::beginTurn() {
  block.turnStart = block.checker.timeline.beginTurn(block.launch.operation, block.index);
}

void BlockCheck::onStall(void (*giveWay)()) noexcept {
  Checker &checker = block.checker;
  if (checker.deadlocks.check())
    cpu::Runner::active()->endBlock({Fault::Deadlocked, "deadlock"}, nullptr);
  const uint64_t lastTick = checker.timeline.now();
  checker.turn.unlock();
  if (!holdUp) {
    holdUp = checker.activity.beginHoldUp();
    giveWay();
    std::this_thread::sleep_for(firstPause);
  }
  giveWay();
  checker.turn.lockPatiently();
  targets.forgetLast();
  if (checker.timeline.now() != lastTick)
    beginTurn();
}

void BlockCheck::onEnd(bool hasFinished) noexcept {
  if (hasFinished)
    barriers.endBlock();
  holdUp.reset();
  block.checker.deadlocks.remove(block);
  block.launch.recycle(*this);
  block.checker.turn.unlock();
}

void BlockCheck::onEvent(uint32_t site, uint32_t firstThread, Lanes lanes,
                         uint32_t uniformOperands) noexcept {
  const Event event{block.table.sites[site],
                    site,
                    firstThread >> std::countr_zero(block.warpSize),
                    firstThread,
                    lanes,
                    uniformOperands,
                    exchange};
  switch (event.site.event) {
  case Kind::Load:
  case Kind::Store:
  case Kind::Copy:
  case Kind::Fill:
  case Kind::Redirect:
  case Kind::Arrive:
    return onVisibleEvent(event);
  case Kind::Atomic:
    return atomics.finish(event);
  case Kind::Index:
    return admission.index(event);
  case Kind::Fence:
    return order.fence(event.warp, event.has(watch::trait::staysInBlock) ||
                                       block.isInBlockScope(event.warp, lanes));
  case Kind::Depart:
    return barriers.depart(event);
  case Kind::Meet:
    return meetings.meet(event);
  case Kind::Met:
    return meetings.met(event);
  case Kind::Return:
    return meetings.noteReturn(event);
  case Kind::Exit:
    block.warps[event.warp].exited |= lanes;
    forEachLane(lanes, [&](unsigned lane) { block.waitsAt[event.thread(lane)] = nullptr; });
    block.checker.deadlocks.noteProgress();
    return meetings.exit(event);
  case Kind::Hint:
    return onHint(event);
  case Kind::NonFinite:
    return reportNonFinite(event);
  case Kind::Clock: // A wait that watches the time ends by itself.
    return block.checker.deadlocks.noteProgress();
  default:
    forEachLane(lanes, [&](unsigned lane) { onLaneEvent(event, lane); });
  }
}

void BlockCheck::onVisibleEvent(const Event &event) {
  if (!event.has(watch::trait::isPrivate))
    meetings.noteWork(event);
  switch (event.site.event) {
  case Kind::Load:
    return accesses.load(event);
  case Kind::Store:
    return accesses.store(event);
  case Kind::Copy:
    return accesses.copy(event);
  case Kind::Fill:
    return accesses.fill(event);
  case Kind::Redirect:
    return atomics.redirect(event);
  default:
    return barriers.arrive(event);
  }
}

void BlockCheck::onLaneEvent(const Event &event, unsigned lane) {
  const watch::Site &site = event.site;
  const uint32_t thread = event.thread(lane);
  const uint64_t first = event.operand(0, lane);
  PrivateVariables &variables = targets.privateOf(thread);
  switch (site.event) {
  case Kind::Use:
    return unset.reportUse(site, site.name, first, thread);
  case Kind::Print:
    if (const PrivateVariable *arguments = variables.holding(first))
      unset.useAll(event, arguments->target, "is printed", thread);
    return;
  case Kind::Enter:
    return event.give(0, lane, variables.mark());
  case Kind::Leave:
    return variables.dropFrom(first);
  case Kind::Reserve:
    return variables.reserve(first, event.operand(1, lane),
                             site.object != watch::none ? &block.table.objects[site.object]
                                                        : nullptr);
  case Kind::Declare:
    if (PrivateVariable *variable = variables.holding(first))
      variable->initialisation.reset(variable->bytes, Initialisation::unset);
    return;
  case Kind::Pass:
    passed.resize(std::max<size_t>(passed.size(), block.threads));
    passed[thread].resize(std::max(passed[thread].size(), first + 1));
    passed[thread][first] = {event.operand(1, lane), event.operand(2, lane)};
    return;
  case Kind::Take:
    event.give(1, lane, passed[thread][first].first);
    return event.give(2, lane, passed[thread][first].second);
  case Kind::Malloc: {
    const Region *region =
        block.launch.memory.allocateOnHeap(first, {nullptr, &block.table, &site});
    return event.give(0, lane, region ? region->base : 0);
  }
  case Kind::Free:
    return free(event, lane);
  default:
    assert(false && "onEvent handles the others");
  }
}

void BlockCheck::free(const Event &event, unsigned lane) {
  const uintptr_t address = event.operand(0, lane);
  if (address == 0)
    return;
  const Regions &regions = block.checker.regions;
  Region *region = regions.nearest(address);
  if (region && regions.isOnHeap(*region) && region->base == address && !region->isFreed)
    block.launch.memory.releaseOnHeap(*region, {nullptr, &block.table, &event.site});
  else
    reportBadFree(block, event, lane, region);
  targets.forgetLast();
}

void BlockCheck::onHint(const Event &event) {
  Block::Warp &warp = block.warps[event.warp];
  switch (static_cast<Hint>(event.operand(0, event.firstLane()))) {
  case Hint::BlockScope:
    warp.inBlockScope &= ~event.lanes;
    return forEachLane(event.lanes, [&](unsigned lane) {
      warp.inBlockScope |= event.operand(1, lane) != 0 ? only(lane) : 0;
    });
  case Hint::BarrierSpaces:
    return barriers.hintSpaces(event);
  case Hint::Agree:
    return barriers.agree(event);
  case Hint::CopyStart:
    warp.copying |= event.lanes;
    return barriers.startCopy(event);
  case Hint::CopyEnd:
    warp.copying &= ~event.lanes;
    return;
  case Hint::Await:
    return barriers.await(event);
  }
}

void BlockCheck::reportNonFinite(const Event &event) {
  if (std::exchange(block.launch.hasReportedNonFinite, true))
    return;
  block.report({Problem::NonFinite, &event.site}, [&] {
    const unsigned lane = event.firstLane();
    const auto number = [&](unsigned index) {
      return std::bit_cast<double>(event.operand(index, lane));
    };
    std::vector<double> inputs(event.site.bytes);
    for (unsigned index = 0; index < inputs.size(); ++index)
      inputs[index] = number(2 + index);
    return Finding{.kind = kind::nan,
                   .message = fmt::format("'{}' makes {} from finite inputs: {:g}", event.site.name,
                                          std::isnan(number(1)) ? "a NaN" : "an infinity",
                                          fmt::join(inputs, ", ")),
                   .hint = "keep the inputs within the operation's domain and range",
                   .locations = {block.thread(event.thread(lane)).did("computed", event.site)}};
  });
}

} // namespace crosslane::check
