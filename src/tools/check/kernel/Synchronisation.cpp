#include "tools/check/kernel/Synchronisation.h"

#include "ir/Hint.h"

namespace crosslane::check {
namespace {

/// More are joined into one, or each release would copy a long list.
constexpr size_t mostHeads = 16;

} // namespace

void Synchronisation::beginBlock() {
  warps.resize(block.warps.size());
  for (Warp &warp : warps) {
    warp.fenced = {};
    warp.knowledge.reset();
  }
  sharedBarrier = block.turnStart;
  globalBarrier = 0;
  lastFence = lastFenceBeforeBarrier = {};
  sharedFlags.clear();
  hasNewsToShare = false;
}

void Synchronisation::passBarrier(unsigned spaces) {
  const uint64_t tick = block.checker.timeline.tick();
  if ((spaces & HintedShared) != 0)
    sharedBarrier = tick;
  if ((spaces & HintedGlobal) != 0)
    globalBarrier = tick;
  lastFenceBeforeBarrier = lastFence;
  if (std::exchange(hasNewsToShare, false))
    shareKnowledge();
}

void Synchronisation::shareKnowledge() {
  Release joined{.tick = block.checker.timeline.now()};
  for (const Warp &warp : warps)
    if (warp.knowledge)
      std::ranges::copy(warp.knowledge->heads(), std::back_inserter(joined.parents));
  const ReleaseId id = releases.add(std::move(joined));
  for (Warp &warp : warps) {
    if (!warp.knowledge)
      warp.knowledge = std::make_unique<Knowledge>();
    warp.knowledge->replaceHeads(id);
  }
}

void Synchronisation::syncLanes(uint32_t index, Lanes lanes) {
  const uint64_t tick = block.checker.timeline.tick();
  Warp &warp = warps[index];
  if ((block.warps[index].existing & ~block.warps[index].exited & ~lanes) == 0) {
    warp.syncedAt = tick;
    return;
  }
  const size_t size = block.warpSize;
  warp.lanesSyncedAt.resize(size * size);
  std::array<uint64_t, watch::mostLanes> known{};
  forEachLane(lanes, [&](unsigned lane) {
    for (size_t other = 0; other < size; ++other)
      known[other] = std::max(known[other], warp.lanesSyncedAt[(lane * size) + other]);
    known[lane] = tick;
  });
  forEachLane(lanes, [&](unsigned lane) {
    std::copy_n(known.begin(), size, &warp.lanesSyncedAt[lane * size]);
  });
}

bool Synchronisation::hasSyncedWith(uint32_t thread, uint32_t other, uint64_t tick) const {
  const uint32_t size = block.warpSize;
  const Warp &warp = warps[thread / size];
  return tick < warp.syncedAt ||
         (!warp.lanesSyncedAt.empty() &&
          tick < warp.lanesSyncedAt[(thread % size * size) + (other % size)]);
}

void Synchronisation::fence(uint32_t warp, bool staysInBlock) {
  const uint64_t now = block.checker.timeline.now();
  const Cover cover{now, std::max(sharedBarrier, globalBarrier)};
  warps[warp].fenced.inBlock = cover;
  lastFence.inBlock = now;
  if (staysInBlock)
    return;
  warps[warp].fenced.inDevice = cover;
  lastFence.inDevice = now;
}

Flags &Synchronisation::flagsOf(const Target &target) {
  return target.space == Space::Shared ? sharedFlags : releases.flags;
}

void Synchronisation::learn(Warp &warp, ReleaseId id) {
  if (id == 0)
    return;
  if (!warp.knowledge)
    warp.knowledge = std::make_unique<Knowledge>();
  hasNewsToShare |= warp.knowledge->learn(id);
  if (warp.knowledge->heads().size() > mostHeads)
    warp.knowledge->replaceHeads(
        releases.add({.tick = block.checker.timeline.now(), .parents = warp.knowledge->heads()}));
}

void Synchronisation::acquire(uint32_t warp, const Target &target, uintptr_t address) {
  const Flags &flags = flagsOf(target);
  const auto found = flags.find(address);
  learn(warps[warp], found != flags.end() ? found->second : releases.summary());
}

void Synchronisation::release(uint32_t index, const Target &target, uintptr_t address,
                              bool staysInBlock) {
  Warp &warp = warps[index];
  const auto widen = [](Cover cover, uint64_t fencedByOthers) {
    return Cover{cover.warp, std::max(cover.block, fencedByOthers)};
  };
  Release made{.tick = block.checker.timeline.now(),
               .block = block.id(),
               .warp = index,
               .inBlock = widen(warp.fenced.inBlock, lastFenceBeforeBarrier.inBlock)};
  if (made.inBlock == Cover{})
    return;
  if (!staysInBlock && target.space != Space::Shared)
    made.inDevice = widen(warp.fenced.inDevice, lastFenceBeforeBarrier.inDevice);
  if (made.inDevice != Cover{} && target.space >= Space::Managed)
    block.operation.hasSignalledHost = true;
  const auto found = flagsOf(target).find(address);
  const ReleaseId before = found != flagsOf(target).end() ? found->second : releases.summary();
  // The lanes of one atomic say the same.
  if (const Release *last = before != 0 ? releases.find(before) : nullptr;
      last && last->tick == made.tick && last->block == made.block && last->warp == index)
    return;
  if (warp.knowledge)
    made.parents = warp.knowledge->heads();
  if (before != 0)
    made.parents.push_back(before);
  const ReleaseId id = releases.add(std::move(made));
  flagsOf(target)[address] = id;
}

bool Synchronisation::hasAcquired(uint32_t thread, const Agent &agent, uint32_t other,
                                  uint64_t tick) {
  Knowledge *knowledge = warps[thread / block.warpSize].knowledge.get();
  return knowledge &&
         knowledge->covers(releases, block.id(), {agent.operation->step.command, agent.block},
                           other / block.warpSize, tick);
}

} // namespace crosslane::check
