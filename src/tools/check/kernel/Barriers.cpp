#include "tools/check/kernel/Barriers.h"

namespace crosslane::check {

void Barriers::beginBlock() {
  groups.clear();
  arrived.assign(block.warps.size(), 0);
  hinted.assign(block.warps.size(), std::nullopt);
  spaces.reset();
  proposals.clear();
  unawaitedCopies.clear();
}

void Barriers::hintSpaces(const Event &event) {
  hinted[event.warp] = event.operand(1, event.firstLane());
}

void Barriers::arrive(const Event &event) {
  auto group = std::ranges::find(groups, &event.site, &Group::site);
  if (group == groups.end())
    group = groups.insert(group, {&event.site, event.thread(event.firstLane())});
  group->threads += std::popcount(event.lanes);
  arrived[event.warp] |= event.lanes;
  forEachLane(event.lanes, [&](unsigned lane) { block.waitsAt[event.thread(lane)] = &event.site; });
  if (const std::optional<unsigned> named = std::exchange(hinted[event.warp], std::nullopt))
    spaces = spaces.value_or(*named) & *named;
}

void Barriers::depart(const Event &event) {
  // The first thread to go on does so for all.
  if ((arrived[event.warp] & event.lanes) != 0)
    release();
}

void Barriers::release() {
  if (groups.size() > 1)
    reportDivergence();
  else if (spaces && groups.front().threads != block.threads)
    reportEarlyExit();
  closeProposals();
  order.passBarrier(std::exchange(spaces, std::nullopt).value_or(HintedShared | HintedGlobal));
  groups.clear();
  std::ranges::fill(arrived, 0);
  std::ranges::fill(block.waitsAt, nullptr);
}

void Barriers::reportDivergence() {
  // The barrier under the most conditions is the one that the other threads have passed by.
  std::ranges::sort(groups, {}, [](const Group &group) {
    return std::pair(UINT32_MAX - group.site->depth, group.site);
  });
  block.report({Problem::Divergence, groups[0].site, groups[1].site}, [&] {
    const Vocabulary &words = block.words;
    Finding finding{
        .kind = kind::barrierDivergence,
        .message =
            fmt::format("the {}s of a {} wait at different barriers", words.thread, words.block),
        .hint = fmt::format("move the barrier out of the branch, so that every {} reaches it",
                            words.thread)};
    for (const Group &group : groups) {
      const Thread first = block.thread(group.firstThread);
      finding.locations.push_back(
          first.at(*group.site, fmt::format("reached by {} of {}, such as {} in '{}'",
                                            group.threads, counted(block.threads, words.thread),
                                            first.name(), block.operation.kernel)));
    }
    return finding;
  });
}

void Barriers::reportEarlyExit() {
  const Group &group = groups.front();
  block.report({Problem::Divergence, group.site}, [&] {
    const Vocabulary &words = block.words;
    const auto warp = std::ranges::find_if(block.warps, &Block::Warp::exited);
    const uint32_t absent =
        ((warp - block.warps.begin()) * block.warpSize) + std::countr_zero(warp->exited);
    return Finding{
        .kind = kind::barrierDivergence,
        .message = fmt::format("only {} of a {}'s {} reach a barrier", group.threads, words.block,
                               counted(block.threads, words.thread)),
        .hint = fmt::format("every {} must reach it: guard the work, and do not return before it",
                            words.thread),
        .locations = {block.thread(group.firstThread)
                          .at(*group.site,
                              fmt::format("{} has already left '{}'", block.thread(absent).name(),
                                          block.operation.kernel))}};
  });
}

void Barriers::agree(const Event &event) {
  if (proposals.empty())
    proposalsMet.assign(block.threads, 0);
  forEachLane(event.lanes, [&](unsigned lane) {
    const Proposal own{&event.site, event.thread(lane), event.operand(1, lane)};
    const uint32_t index = proposalsMet[own.thread]++;
    if (index == proposals.size())
      proposals.push_back(own);
    else if (proposals[index].site != own.site || proposals[index].value != own.value)
      reportDisagreement(proposals[index], own.thread, own.site);
  });
}

void Barriers::closeProposals() {
  if (proposals.empty())
    return;
  const auto least = std::ranges::min_element(proposalsMet);
  if (*least < proposals.size())
    reportDisagreement(proposals[*least], least - proposalsMet.begin(), nullptr);
  proposals.clear();
}

void Barriers::reportDisagreement(const Proposal &proposal, uint32_t thread,
                                  const watch::Site *own) {
  const bool isSameCall = own && lineOf(block.table, *own) == lineOf(block.table, *proposal.site);
  block.report({Problem::Divergence, proposal.site}, [&] {
    const Vocabulary &words = block.words;
    return Finding{
        .kind = kind::barrierDivergence,
        .message = fmt::format("the {}s of a {} disagree on a copy that they make together",
                               words.thread, words.block),
        .hint = fmt::format("every {} must make the call, with the same arguments", words.thread),
        .locations = {
            block.thread(proposal.thread)
                .at(*proposal.site,
                    fmt::format("called by {}, but {} by {}", block.thread(proposal.thread).name(),
                                isSameCall ? "with other arguments" : "not",
                                block.thread(thread).name()))}};
  });
}

void Barriers::startCopy(const Event &event) {
  const unsigned lane = event.firstLane();
  unawaitedCopies[event.operand(1, lane)] = {&event.site, event.thread(lane), 0};
}

void Barriers::await(const Event &event) {
  agree(event);
  forEachLane(event.lanes, [&](unsigned lane) {
    unawaitedCopies.erase(event.operand(1, lane));
    if (event.operand(1, lane) != 0)
      return;
    block.report({Problem::Unawaited, &event.site}, [&] {
      return Finding{.kind = kind::apiMisuse,
                     .message = "a wait for an event that no copy has returned",
                     .hint = "wait for the result of the asynchronous copy",
                     .locations = {block.thread(event.thread(lane)).did("called", event.site)}};
    });
  });
}

void Barriers::endBlock() {
  closeProposals();
  for (const auto &[event, copy] : unawaitedCopies)
    block.report({Problem::Unawaited, copy.site}, [&] {
      return Finding{.kind = kind::apiMisuse,
                     .message = "the kernel ends without waiting for an asynchronous copy",
                     .hint = "pass its event to wait_group_events",
                     .locations = {block.thread(copy.thread).did("started", *copy.site)}};
    });
}

} // namespace crosslane::check
