#include "runtime/Recorder.h"

#include "runtime/Error.h"
#include "runtime/Settings.h"

#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace crosslane {
namespace {

using spans::Activity;

/// The file's blocks are claimed ahead, since a full disk would be a signal for a mapping.
constexpr size_t spansPerClaim = 16384;
constexpr size_t headBytes = offsetof(spans::Log, spans);
constexpr std::string_view overflowName = "(others)";

} // namespace

Recorder *Recorder::instance = settings::profileFolder() ? new Recorder : nullptr;

Recorder::Recorder() : folder(*settings::profileFolder()) {
  pthread_atfork(nullptr, nullptr, [] { instance = nullptr; });
}

/// Not before there is something to record, since compilers run under a profile too.
void Recorder::open() {
  std::string path = fmt::format("{}/{}XXXXXX", folder, spans::logPrefix);
  spansFile = mkostemp(path.data(), O_CLOEXEC);
  path += spans::notesSuffix;
  notesFile = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  void *mapped = notesFile < 0 || (errno = posix_fallocate(spansFile, 0, headBytes)) != 0
                     ? MAP_FAILED
                     : mmap(nullptr, sizeof *log, PROT_READ | PROT_WRITE, MAP_SHARED, spansFile, 0);
  if (mapped == MAP_FAILED)
    reportError(fmt::format("cannot write a profile to '{}': {}", folder, std::strerror(errno)));
  log = mapped == MAP_FAILED ? new spans::Log() : static_cast<spans::Log *>(mapped);
  log->process = getpid();
  log->topicCount = 1;
  keep({});
  keep(overflowName);
}

uint32_t Recorder::keep(std::string_view text) {
  const uint32_t start = log->textBytes;
  log->textBytes += text.copy(&log->text[start], spans::longestName) + 1;
  return start;
}

uint32_t Recorder::topic(Activity activity, std::string_view name, std::string_view file,
                         uint32_t line) {
  const std::hash<std::string_view> hash;
  const auto kind = static_cast<size_t>(activity);
  const uint64_t key = hash(name) + (31 * hash(file)) + (uint64_t{line} << 8) + kind;
  const std::scoped_lock lock(mutex);
  if (const auto known = topics.find(key); known != topics.end())
    return known->second;
  if (!log)
    open();
  const bool isFull = topicsOfActivity[kind] >= spans::topicsPerActivity ||
                      log->text.size() - log->textBytes < 2 * (spans::longestName + 1);
  const auto [entry, isNew] = topics.try_emplace(isFull ? kind : key, log->topicCount);
  if (isNew) {
    log->topics[entry->second] = {.activity = activity,
                                  .name = isFull ? 1 : keep(name),
                                  .file = isFull ? 0 : keep(file),
                                  .line = isFull ? 0 : line,
                                  .shortest = UINT64_MAX};
    ++topicsOfActivity[kind];
    ++log->topicCount;
  }
  return entry->second;
}

uint32_t Recorder::trackOfThread() {
  thread_local uint32_t track = 0;
  if (track == 0)
    track = topic(Activity::Track, fmt::format("host thread {}", ++threads));
  return track;
}

uint32_t Recorder::trackOfQueue(std::atomic<uint32_t> &kept) {
  if (kept == 0)
    kept = topic(Activity::Track, fmt::format("device queue {}", ++queues));
  return kept;
}

spans::Label Recorder::labelOf(const Kernel &kernel, const Launch &launch) {
  const KernelSignature &signature = kernel.signature();
  const std::string &name = shownName(signature);
  return {topic(Activity::Kernel, name, signature.file, signature.line),
          launch.threadsAlong(0) * launch.threadsAlong(1) * launch.threadsAlong(2), launch.grid,
          launch.block};
}

spans::Label Recorder::labelOf(const Copy &copy,
                               const std::function<bool(const void *)> &isOnDevice) {
  constexpr std::string_view names[2][2] = {{"copy on the host", "copy to the device"},
                                            {"copy to the host", "copy on the device"}};
  return {topic(Activity::Transfer,
                isOnDevice ? names[isOnDevice(copy.from) ? 1 : 0][isOnDevice(copy.to) ? 1 : 0]
                           : "copy"),
          bytesIn(copy.extent)};
}

spans::Label Recorder::labelOf(const Fill &fill, const std::function<bool(const void *)> &) {
  return {topic(Activity::Transfer, "fill"), bytesIn(fill.extent)};
}

std::optional<spans::Label> Recorder::labelOf(const Work &work) {
  if (const auto *launch = std::get_if<KernelLaunch>(&work))
    return labelOf(*launch->kernel, launch->launch);
  if (const auto *copy = std::get_if<Copy>(&work))
    return labelOf(*copy);
  if (const auto *fill = std::get_if<Fill>(&work))
    return labelOf(*fill);
  return std::nullopt;
}

void Recorder::add(const spans::Label &label, uint32_t track, Instant start, Instant end) {
  const uint64_t length = std::max(end - start, Instant::duration::zero()).count();
  const std::scoped_lock lock(mutex);
  spans::Topic &totals = log->topics[label.topic];
  totals.nanoseconds += length;
  totals.shortest = std::min(totals.shortest, length);
  totals.longest = std::max(totals.longest, length);
  totals.amount += label.amount;
  ++totals.count;

  uint32_t &kept = spansOfActivity[static_cast<size_t>(totals.activity)];
  if (kept == spans::spansPerActivity)
    return;
  if (log->spanCount == reservedSpans) {
    reservedSpans += spansPerClaim;
    const size_t bytes = headBytes + (reservedSpans * sizeof(spans::Span));
    if (posix_fallocate(spansFile, 0, static_cast<off_t>(bytes)) != 0)
      return spansOfActivity.fill(spans::spansPerActivity);
  }
  log->spans[log->spanCount] = {label, track, start.time_since_epoch().count(),
                                static_cast<int64_t>(length)};
  ++log->spanCount;
  ++kept;
}

void Recorder::note(std::string line) {
  line += '\n';
  const std::scoped_lock lock(mutex);
  if (!log)
    open();
  if (write(notesFile, line.data(), line.size()) != std::ssize(line))
    reportError("a part of the profile could not be written; is TMPDIR full?");
}

void Recorder::noteDevice(const DeviceTraits &traits) {
  note(nlohmann::json{{"device", traits.name}}.dump());
}

} // namespace crosslane
