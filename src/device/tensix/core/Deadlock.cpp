#include "device/tensix/core/Deadlock.h"

#include "device/tensix/check/Findings.h"

#include <cstring>
#include <list>

namespace crosslane::tensix {
namespace {

constexpr size_t mostListed = 24;

struct Waiters {
  Risc *first;
  std::string what;
  size_t others = 0;
};

bool isSecondary(const Risc &risc) {
  return risc.state == Risc::State::Blocked && risc.wait->isSecondary;
}

std::string describeWait(const Risc &risc) {
  if (risc.state == Risc::State::Blocked)
    return "waits " + risc.wait->describe();
  const uint64_t address =
      reinterpret_cast<uintptr_t>(risc.polled) - reinterpret_cast<uintptr_t>(risc.core.l1.data());
  uint32_t value = 0;
  if (address > risc.core.l1.size() - sizeof value)
    return "keeps testing what does not change";
  std::memcpy(&value, risc.polled, sizeof value);
  return fmt::format("keeps reading {}, which stays {}", risc.core.describe(address), value);
}

} // namespace

void reportDeadlock(std::span<const std::unique_ptr<Core>> cores) {
  std::list<Waiters> groups;
  for (const std::unique_ptr<Core> &core : cores)
    for (const std::unique_ptr<Risc> &risc : core->riscs) {
      if (risc->state == Risc::State::Exited)
        continue;
      std::string what = describeWait(*risc);
      const auto alike = std::ranges::find_if(groups, [&](const Waiters &group) {
        return &group.first->site() == &risc->site() && group.what == what;
      });
      if (alike != groups.end())
        ++alike->others;
      else
        groups.push_back({risc.get(), std::move(what)});
    }
  groups.sort([](const Waiters &first, const Waiters &second) {
    return !isSecondary(*first.first) && isSecondary(*second.first);
  });

  findings::Finding finding{.kind = findings::kind::deadlock,
                            .message = "deadlock: no RISC can go on",
                            .hint =
                                "each wait needs as many pushes, pops or signals from its partner",
                            .kernel = kernelNameOf(*groups.front().first)};
  if (groups.size() > mostListed)
    finding.message +=
        fmt::format("; these are the first {} of {} different waits", mostListed, groups.size());
  for (const auto &[risc, what, others] : groups | std::views::take(mostListed))
    finding.locations.push_back(
        {.label = fmt::format("{}{} {}", risc->name(),
                              others != 0 ? fmt::format(", like {} more,", others) : "", what),
         .places = {placeOf(risc->site())}});
  groups.front().first->failInWait(std::move(finding));
}

} // namespace crosslane::tensix
