#include "device/tensix/check/LatePort.h"

#include "device/tensix/check/Findings.h"
#include "device/tensix/check/TransferRules.h"
#include "device/tensix/core/Run.h"

#include <set>

namespace crosslane::tensix {
namespace {

using Kind = Transfer::Kind;
using Deed = Access::Deed;

/// A transfer up to this size may be a signal.
constexpr size_t longestWord = 32;
/// Past this many, a kernel that never waits would fill the memory.
constexpr size_t mostPending = 1 << 14;

std::pair<uint32_t, Coordinate> routeTo(const Place &place) {
  return {place.endpoint.kind == Endpoint::Kind::Dram ? place.endpoint.bank + 1 : 0,
          place.endpoint.core};
}

} // namespace

uint32_t LatePort::actorOf(Stream stream, uint32_t noc) const {
  return processorCount + (((static_cast<uint32_t>(risc.processor) * 2) + noc) * 3) + stream;
}

Access LatePort::accessOf(const Pending &transfer, Deed deed, Stream stream) const {
  return {deed,
          false,
          {transfer.known.core, actorOf(stream, transfer.noc), transfer.number},
          &risc,
          transfer.site};
}

void LatePort::start(const Transfer &transfer) {
  checkTransfer(risc, transfer);
  const bool isRead = transfer.kind == Kind::Read;
  const NocState &state = states[transfer.noc];
  Queue &queue = (isRead ? reads : writes)[transfer.noc];
  if (queue.size() == mostPending)
    landChosen(queue, [](const Pending &) { return true; });
  Pending &pending =
      queue.emplace_back(Pending{transfer.kind,
                                 transfer.noc,
                                 isRead ? state.readTransaction : state.writeTransaction,
                                 transfer.isPosted,
                                 ++started,
                                 &risc.site(),
                                 transfer.source,
                                 {transfer.targets.begin(), transfer.targets.end()},
                                 *risc.check->release()});
  if (!transfer.source.bytes.data()) {
    const auto bytes = std::as_bytes(std::span(&transfer.value, 1));
    pending.data.emplace(bytes.begin(), bytes.end());
  } else if (!isRead) {
    risc.check->add(pending.source, accessOf(pending, Deed::Send, Departures), pending.known);
  } else {
    risc.check->add(pending.targets.front(), accessOf(pending, Deed::Fill, Reads), pending.known);
  }
}

void LatePort::leave(Pending &transfer) {
  if (!transfer.data)
    transfer.data.emplace(transfer.source.bytes.begin(), transfer.source.bytes.end());
}

void LatePort::land(Pending &transfer) {
  History &history = risc.core.run.history;
  Clock &known = transfer.known;
  if (transfer.kind == Kind::Read) {
    Access access = accessOf(transfer, Deed::Fetch, Reads);
    access.signals = transfer.source.bytes.size() <= longestWord;
    if (access.signals)
      risc.acquire(history.releasedAt(transfer.source.bytes.data()));
    risc.check->add(transfer.source, access, known);
    return deliver(Kind::Read, transfer.source.bytes, transfer.targets.front());
  }
  leave(transfer);
  for (const Stream stream : {Departures, Arrivals})
    known.own[actorOf(stream, transfer.noc)] = transfer.number;
  Access access = accessOf(transfer, Deed::Deliver, Arrivals);
  access.signals = transfer.data->size() <= sizeof(uint32_t);
  for (const Place &target : transfer.targets) {
    const auto released = std::make_shared<Clock>(known);
    if (const Stamp earlier = history.releasedAt(target.bytes.data());
        earlier && transfer.kind == Kind::Increment)
      released->join(*earlier);
    access.released = released;
    risc.check->add(target, access, known);
    deliver(transfer.kind, *transfer.data, target);
  }
  if (!transfer.isPosted)
    unawaited.insert_or_assign({transfer.noc, transfer.kind}, transfer);
}

bool LatePort::landChosen(Queue &queue, const std::function<bool(const Pending &)> &isChosen) {
  Queue landing;
  std::set<std::pair<uint32_t, Coordinate>> routes;
  for (auto next = queue.end(); next != queue.begin();) {
    const auto transfer = std::prev(next);
    const auto isOnTheWay = [&](const Place &target) { return routes.contains(routeTo(target)); };
    if (!isChosen(*transfer) && std::ranges::none_of(transfer->targets, isOnTheWay)) {
      next = transfer;
      continue;
    }
    if (transfer->kind != Kind::Read)
      for (const Place &target : transfer->targets)
        routes.insert(routeTo(target));
    landing.splice(landing.begin(), queue, transfer);
  }
  for (Pending &transfer : landing)
    land(transfer);
  return !landing.empty();
}

void LatePort::await(uint32_t completions, uint32_t noc, uint32_t transaction) {
  const auto isNamed = [&](const Pending &transfer) {
    return transaction == anyTransaction || transfer.transaction == transaction;
  };
  // A stream's time is that of the last transfer that the barrier waits for.
  const auto learn = [&](Stream stream, uint32_t number) {
    uint32_t &time = risc.check->clock.own[actorOf(stream, noc)];
    time = std::max(time, number);
  };
  if ((completions & ReadsLanded) != 0) {
    landChosen(reads[noc], isNamed);
    learn(Reads, reads[noc].empty() ? started : reads[noc].front().number - 1);
  }
  for (const auto &[completion, kind] :
       {std::pair(WritesLanded, Kind::Write), std::pair(AtomicsLanded, Kind::Increment)}) {
    if ((completions & completion) == 0)
      continue;
    landChosen(writes[noc], [&](const Pending &transfer) {
      return transfer.kind == kind && !transfer.isPosted && isNamed(transfer);
    });
    if (const auto last = unawaited.extract({noc, kind})) {
      learn(Arrivals, last.mapped().number);
      learn(Departures, last.mapped().number);
    }
  }
  if ((completions & WritesLeft) != 0) {
    std::ranges::for_each(writes[noc], leave);
    learn(Departures, started);
  }
}

bool LatePort::hurry(bool onlyWords) {
  bool hasLanded = false;
  for (Queue &queue : writes)
    hasLanded |= landChosen(queue, [&](const Pending &transfer) {
      return std::ranges::any_of(transfer.targets, [&](const Place &target) {
        return target.core && (!onlyWords || target.bytes.size() <= longestWord);
      });
    });
  return hasLanded;
}

void LatePort::finish() {
  for (const auto &[route, transfer] : std::exchange(unawaited, {}))
    reportUnawaited(transfer, true);
  for (auto *queues : {&reads, &writes})
    for (Queue &queue : *queues)
      for (Pending &transfer : queue) {
        if (!transfer.isPosted)
          reportUnawaited(transfer, false);
        land(transfer);
      }
}

/// One that another kernel waited for has landed by now, so only the firmware's counters are wrong.
void LatePort::reportUnawaited(const Pending &transfer, bool wasNeeded) const {
  findingsLog()->report(
      {check::Problem::Unawaited, transfer.site, wasNeeded ? transfer.site : nullptr}, [&] {
        constexpr std::string_view nouns[] = {"read", "write", "atomic"};
        const std::string_view noun = nouns[static_cast<size_t>(transfer.kind)];
        return findings::Finding{
            .kind = findings::kind::apiMisuse,
            .severity = wasNeeded ? findings::Severity::Warning : findings::Severity::Error,
            .message = wasNeeded
                           ? fmt::format("the kernel ends with no barrier for its NoC {}", noun)
                           : fmt::format("the kernel ends with a NoC {} in flight", noun),
            .hint = fmt::format(
                "call noc_async_{}_barrier() before it ends{}", noun,
                transfer.kind == Kind::Write ? "; setting a remote semaphore is a write too" : ""),
            .kernel = kernelNameOf(risc),
            .locations = {risc.did("started", *transfer.site)}};
      });
}

} // namespace crosslane::tensix
