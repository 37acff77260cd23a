#include "tools/check/kernel/Meetings.h"

namespace crosslane::check {

void Meetings::beginBlock() { warps.assign(block.warps.size(), {}); }

void Meetings::meet(const Event &event) {
  Warp &warp = warps[event.warp];
  warp.awaited &= ~event.lanes;
  warp.detoured &= ~event.lanes;
  noteWork(event);
  posts.resize(warps.size() * block.warpSize);
  const bool shuffles = event.has(watch::trait::shuffles);
  forEachLane(event.lanes, [&](unsigned lane) {
    Post &post = posts[event.thread(lane)];
    post.site = event.siteIndex;
    post.mask = event.operand(0, lane);
    post.taint = shuffles ? event.operand(1, lane) : 0;
    post.source = shuffles ? event.operand(2, lane) % block.warpSize : lane;
    block.waitsAt[event.thread(lane)] = &event.site;
    warp.awaited |= post.mask;
  });
  warp.posted |= event.lanes;
  warp.awaited &= ~warp.posted;
}

void Meetings::met(const Event &event) {
  while (const Lanes unresolved = warps[event.warp].posted & event.lanes)
    resolve(event, std::countr_zero(unresolved));
  forEachLane(event.lanes, [&](unsigned lane) {
    event.give(1, lane, posts[event.thread(lane)].resultTaint);
    block.waitsAt[event.thread(lane)] = nullptr;
  });
}

void Meetings::resolve(const Event &event, unsigned leader) {
  Warp &warp = warps[event.warp];
  const Block::Warp &state = block.warps[event.warp];
  Post *const lanes = &posts[event.firstThread];
  const Lanes mask = lanes[leader].mask;
  // Those with the same mask go together, even if it forgets some of them.
  Lanes group = 0;
  forEachLane(warp.posted, [&](unsigned lane) {
    if ((mask & only(lane)) != 0 || ((event.lanes & only(lane)) != 0 && lanes[lane].mask == mask))
      group |= only(lane);
  });
  const Lanes present = group | event.lanes;
  warp.posted &= ~group;
  order.syncLanes(event.warp, group);

  // AMD's warps of 64 run in lockstep, and programs give them masks of 32 bits.
  if (const Lanes unnamed = group & ~mask; unnamed != 0 && block.warpSize == 32)
    reportUnnamed(event.thread(std::countr_zero(unnamed)));
  const Lanes missed =
      mask & state.existing & (~state.exited | warp.detoured) & ~present & ~warp.missed;
  forEachLane(missed, [&](unsigned lane) {
    lanes[lane].missedAt = lanes[leader].site;
    lanes[lane].missedBy = event.thread(leader);
    const watch::Site *site = block.waitsAt[event.thread(lane)];
    const bool isAtBarrier = site && site->event == watch::Event::Arrive;
    if (isAtBarrier)
      lanes[lane].detour = site;
    if (isAtBarrier || (warp.detoured & only(lane)) != 0)
      reportMissed(event.thread(lane));
    else
      warp.missed |= only(lane);
  });
  warp.awaited &= ~mask;
  warp.detoured &= ~mask;

  forEachLane(group, [&](unsigned lane) {
    Post &post = lanes[lane];
    if ((present & only(post.source)) != 0) {
      post.resultTaint = lanes[post.source].taint;
      return;
    }
    post.resultTaint = post.site << watch::taint::originShift | watch::taint::bytes;
    unset.noteAbsentSource(post.site, event.thread(lane), event.thread(post.source));
  });
}

void Meetings::exit(const Event &event) {
  Warp &warp = warps[event.warp];
  warp.missed &= ~(warp.returning & event.lanes);
  warp.awaited &= ~(warp.returning & event.lanes);
  noteDetour(event, nullptr);
}

void Meetings::noteDetour(const Event &event, const watch::Site *site) {
  Warp &warp = warps[event.warp];
  const Lanes lanes = event.lanes & (warp.missed | (warp.awaited & ~warp.detoured));
  forEachLane(lanes, [&](unsigned lane) {
    posts[event.thread(lane)].detour = site;
    if ((warp.missed & only(lane)) != 0)
      reportMissed(event.thread(lane));
  });
  warp.detoured |= lanes & ~warp.missed;
  warp.missed &= ~lanes;
}

void Meetings::reportMissed(uint32_t index) {
  const Post &absent = posts[index];
  const watch::Site &collective = block.table.sites[absent.missedAt];
  const auto describe = [&] {
    const Thread thread = block.thread(index);
    Finding finding{
        .kind = kind::barrierDivergence,
        .message = fmt::format(
            "a {}'s mask names lane {}, which {}", block.words.warp, index % block.warpSize,
            absent.detour ? "does not make the call" : "leaves the kernel without the call"),
        .hint = "make the call outside the branch, or name only the lanes that take it; a ballot "
                "before the branch gives that mask",
        .locations = {block.thread(absent.missedBy).did("called", collective)}};
    if (absent.detour) {
      finding.locations.push_back(thread.at(*absent.detour, thread.name() + " goes here instead"));
      finding.locations.back().identifies = false;
    }
    return finding;
  };
  if (!absent.detour) {
    block.launch.warn({Problem::ExitedLane, &collective}, collective, collective, describe);
    return;
  }
  block.launch.noteError(collective, collective);
  block.report({Problem::AbsentLane, &collective}, describe);
}

void Meetings::reportUnnamed(uint32_t thread) {
  const watch::Site &collective = block.table.sites[posts[thread].site];
  block.report({Problem::Divergence, &collective}, [&] {
    return Finding{
        .kind = kind::barrierDivergence,
        .message = fmt::format("lane {} makes a call whose mask, {:#x}, does not name it",
                               thread % block.warpSize, posts[thread].mask),
        .hint = "name every lane that makes the call, or keep the others out by a branch",
        .locations = {block.thread(thread).did("called", collective)}};
  });
}

} // namespace crosslane::check
