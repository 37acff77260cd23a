#include "api/tt/Timeline.h"

#include "api/tt/Mistakes.h"

#include <cstdio>

namespace crosslane::metalium {

void Timeline::add(uint32_t queue, Command command) {
  if (command.transfer)
    requireNotCapturing(queue, "a read or a write");
  if (const auto capture = traceOfQueue.find(queue); capture != traceOfQueue.end())
    traces[capture->second].push_back(std::move(command));
  else if (command.transfer && pending.empty() && busy == 0 && !failure)
    command.transfer(); // Its copy of the data is freed the sooner.
  else
    pending.push_back(std::move(command));
}

void Timeline::finish(SubDevices wanted) {
  if (failure)
    std::rethrow_exception(failure);
  while (!pending.empty()) {
    Command command = std::move(pending.front());
    pending.pop_front();
    settle(command.subDevices);
    if (command.transfer)
      command.transfer();
    if (!command.launches.empty())
      busy |= command.subDevices;
    std::ranges::move(command.launches, std::back_inserter(started));
  }
  settle(wanted);
}

void Timeline::settle(SubDevices subDevices) {
  if ((busy & subDevices) == 0)
    return;
  const auto launches = std::exchange(started, {});
  busy = 0;
  std::fflush(stdout); // The host's lines come before the kernels'.
  try {
    tensix::run(launches);
  } catch (...) {
    failure = std::current_exception();
    abandon();
    throw;
  }
}

void Timeline::abandon() {
  pending.clear();
  started.clear();
  busy = 0;
}

uint32_t Timeline::beginTrace(uint32_t queue) {
  requireNotCapturing(queue, "the start of another trace");
  traceOfQueue[queue] = nextTrace;
  traces[nextTrace] = {};
  return nextTrace++;
}

void Timeline::endTrace(uint32_t queue, uint32_t trace) {
  const auto capture = traceOfQueue.find(queue);
  if (capture == traceOfQueue.end() || capture->second != trace)
    reject("queue {} is not capturing trace {}", queue, trace);
  traceOfQueue.erase(capture);
}

void Timeline::replayTrace(uint32_t queue, uint32_t trace) {
  requireNotCapturing(queue, "the replay of a trace");
  requireTrace(trace);
  pending.insert(pending.end(), traces[trace].begin(), traces[trace].end());
}

void Timeline::releaseTrace(uint32_t trace) {
  requireTrace(trace);
  traces.erase(trace);
}

void Timeline::requireTrace(uint32_t trace) const {
  if (!traces.contains(trace))
    reject("there is no trace {}: it was never captured, or has been released", trace);
}

void Timeline::requireNotCapturing(uint32_t queue, std::string_view what) const {
  if (traceOfQueue.contains(queue))
    reject("queue {} is capturing a trace, which cannot hold {}", queue, what);
}

} // namespace crosslane::metalium
