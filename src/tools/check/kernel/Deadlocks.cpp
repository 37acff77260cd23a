#include "tools/check/kernel/Deadlocks.h"

#include "runtime/Settings.h"
#include "tools/check/kernel/Block.h"

namespace crosslane::check {
namespace {

using namespace std::chrono_literals;

constexpr uint32_t defaultSeconds = 2;
/// While the host could still be about to help.
constexpr int extraPatience = 10;
/// Longer gaps are spent elsewhere: on other work, or stopped in a debugger.
constexpr auto longestIdleStep = 50ms;
constexpr size_t mostSeen = size_t{1} << 20;

const char *waitAt(const watch::Site &site) {
  return site.event == watch::Event::Arrive ? "at this barrier"
         : site.event == watch::Event::Meet ? "for other lanes here"
                                            : "for this value to change";
}

} // namespace

Deadlocks::Deadlocks(Checker &checker)
    : timeout(std::chrono::seconds(settings::deadlockSeconds().value_or(defaultSeconds))),
      checker(checker) {}

void Deadlocks::add(const Block &block) {
  blocks.push_back(&block);
  noteProgress();
}

void Deadlocks::remove(const Block &block) {
  std::erase(blocks, &block);
  noteProgress();
}

void Deadlocks::notePoll(const watch::Site &site, uintptr_t address, uint64_t value,
                         bool hostMayWrite) {
  constexpr uint64_t mixer = 0x9e3779b97f4a7c15;
  hasPolled = true;
  pollsHostMemory |= hostMayWrite;
  if (seen.size() == mostSeen)
    seen.clear();
  noteProgress(
      seen.insert((((reinterpret_cast<uintptr_t>(&site) * mixer) ^ address) * mixer) ^ value)
          .second);
}

bool Deadlocks::check() {
  const Clock::time_point now = Clock::now();
  const Clock::duration elapsed = now - std::exchange(lastCheck, now);
  if (std::exchange(hasProgressed, false)) {
    idleTime = {};
    pollsHostMemory = false;
  } else if (std::exchange(hasPolled, false)) {
    idleTime += std::min<Clock::duration>(elapsed, longestIdleStep);
  }
  const bool hostCanHelp = pollsHostMemory || !checker.activity.hostIsWaiting();
  if (idleTime < timeout * (hostCanHelp ? extraPatience : 1))
    return false;
  report();
  return true;
}

void Deadlocks::report() {
  struct Waiters {
    const watch::Site *site;
    Thread first;
    uint64_t count = 0;
  };
  std::deque<Waiters> places;
  for (const Block *block : blocks) {
    for (uint32_t thread = 0; thread < block->threads; ++thread) {
      const watch::Site *site = block->waitsAt[thread];
      if (!site)
        continue;
      auto place = std::ranges::find(places, site, &Waiters::site);
      const bool polls = site->event != watch::Event::Arrive && site->event != watch::Event::Meet;
      Waiters &waiters = place != places.end() ? *place
                         : polls               ? places.emplace_front(site, block->thread(thread))
                                               : places.emplace_back(site, block->thread(thread));
      ++waiters.count;
    }
  }
  const Block &some = *blocks.front();
  checker.log.report({Problem::Deadlock, places.empty() ? nullptr : places.front().site}, [&] {
    const Vocabulary &words = some.words;
    Finding finding{
        .kind = kind::deadlock,
        .message =
            fmt::format("deadlock: every {} waits, and nothing has changed for {} s", words.thread,
                        std::chrono::duration_cast<std::chrono::seconds>(idleTime).count()),
        .hint = fmt::format("look for a lock that is never released, or a flag that only a waiting "
                            "{} would set",
                            words.thread),
        .kernel = some.operation.kernel};
    for (const auto &[site, first, count] : places)
      finding.locations.push_back(
          first.at(*site, fmt::format("{} {} {}, such as {} in '{}'", counted(count, words.thread),
                                      count == 1 ? "waits" : "wait", waitAt(*site), first.name(),
                                      first.launch.kernel)));
    return finding;
  });
}

} // namespace crosslane::check
