#include "device/tensix/check/Clock.h"

#include <algorithm>

namespace crosslane::tensix {
namespace {

using Table = std::vector<Clock::Times>;

void raise(Clock::Times &times, const Clock::Times &more) {
  std::ranges::transform(times, more, times.begin(), std::ranges::max);
}

void raise(Table &table, const Table &more) {
  table.resize(std::max(table.size(), more.size()));
  for (size_t core = 0; core < more.size(); ++core)
    raise(table[core], more[core]);
}

} // namespace

void Clock::join(const Clock &other) {
  if (other.core == core) {
    raise(own, other.own);
    if (!other.others || other.others == others)
      return;
  }
  Table table = others ? *others : Table();
  if (other.others)
    raise(table, *other.others);
  if (other.core != core) {
    table.resize(std::max<size_t>({table.size(), other.core + 1, core + 1}));
    raise(table[other.core], other.own);
    raise(own, table[core]);
  }
  if (other.others && table == *other.others)
    others = other.others;
  else
    others = std::make_shared<const Table>(std::move(table));
}

} // namespace crosslane::tensix
