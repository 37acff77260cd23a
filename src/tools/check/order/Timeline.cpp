#include "tools/check/order/Timeline.h"

namespace crosslane::check {
namespace {

/// A program that never waits must not fill the memory. Races with older operations are missed.
constexpr size_t mostOpenOperations = 1024;

} // namespace

Operation *Timeline::findOpen(uint64_t number) const {
  const auto found = std::ranges::lower_bound(
      open, number, {}, [](const auto &operation) { return operation->step.command; });
  return found != open.end() && (*found)->step.command == number ? found->get() : nullptr;
}

void Timeline::merge(Precedence &into, const Precedence &more) const {
  for (const Precedence::Step &step : more.steps)
    into.add(step);
  std::erase_if(into.steps, [&](const Precedence::Step &step) { return !findOpen(step.command); });
}

std::shared_ptr<Operation> Timeline::admit(Precedence &after) {
  merge(after, {});
  auto operation = std::make_shared<Operation>();
  ++operations;
  operation->step = {.chain = operations, .command = operations};
  operation->after = after;
  for (const Precedence::Step &step : after.steps) {
    if (std::exchange(findOpen(step.command)->endsChain, false)) {
      operation->step.chain = step.chain;
      break;
    }
  }
  after.add(operation->step);
  return open.emplace_back(std::move(operation));
}

Timeline::Operations Timeline::retireIf(auto condition) {
  Operations retired;
  std::erase_if(open, [&](const std::shared_ptr<Operation> &operation) {
    operation->isRetired = condition(*operation);
    if (operation->isRetired)
      retired.push_back(operation);
    return operation->isRetired;
  });
  while (!turns.empty() && turns.front().operation->isRetired)
    turns.pop_front();
  return retired;
}

Timeline::Operations Timeline::retire(const Precedence &seen) {
  return retireIf([&](const Operation &operation) { return seen.includes(operation.step); });
}

Timeline::Operations Timeline::retireSurplus() {
  if (open.size() <= mostOpenOperations)
    return {};
  const uint64_t oldestKept = open[open.size() - (mostOpenOperations / 2)]->step.command;
  return retireIf([&](const Operation &operation) {
    return operation.hasEnded && operation.step.command < oldestKept;
  });
}

uint64_t Timeline::beginTurn(const std::shared_ptr<Operation> &operation, uint64_t block) {
  const uint64_t first = tick();
  if (operation->firstTick == 0) {
    operation->firstTick = operation->orderedBelow = first;
    for (const std::shared_ptr<Operation> &other : open)
      if (other->firstTick != 0 && !operation->after.includes(other->step))
        operation->orderedBelow = std::min(operation->orderedBelow, other->firstTick);
  }
  if (!turns.empty()) {
    Turns &last = turns.back();
    const uint64_t elapsed = first - last.firstTick;
    if (last.operation == operation && block == last.firstBlock + last.count &&
        (last.count == 1 || elapsed == last.count * last.ticksEach)) {
      last.ticksEach = elapsed / last.count++;
      return first;
    }
  }
  turns.push_back({first, operation, block});
  return first;
}

Agent Timeline::agentAt(uint64_t tick) const {
  const auto after = std::ranges::upper_bound(turns, tick, {}, &Turns::firstTick);
  if (after == turns.begin() || std::prev(after)->operation->isRetired)
    return {};
  const Turns &found = *std::prev(after);
  return {found.operation.get(),
          found.firstBlock + std::min((tick - found.firstTick) / found.ticksEach, found.count - 1)};
}

} // namespace crosslane::check
