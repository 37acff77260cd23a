#include "device/mncore/run/Profile.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <ranges>
#include <set>

namespace crosslane::mncore {
namespace {

struct LineWork {
  uint64_t steps = 0;
  /// By the levels that they go between. Data that several units get counts once.
  std::map<std::string, uint64_t> bytes;

  void move(std::string_view from, std::string_view to, uint64_t longWords) {
    bytes[fmt::format("{} to {}", from, to)] += longWords * sizeof(LongWord);
  }

  void operator()(const Idle &idle) { steps += idle.steps; }
  void operator()(const Move &transfer) {
    move(nameOf(transfer.from.start.space), nameOf(transfer.to.start.space),
         uint64_t{transfer.pieces} * transfer.channels * pieceLongWords);
  }
  void operator()(const Step &step) {
    ++steps;
    if (step.down)
      move(nameOf(Space::L1bm), "PE", uint64_t{step.down->length()} * l1bCount);
    if (step.up)
      move("PE", nameOf(Space::L1bm), uint64_t{step.up->length()} * l1bCount);
    if (const auto &transfer = step.l2bm)
      move(nameOf(transfer->from.space), nameOf(transfer->to.space),
           uint64_t{cyclesPerStep} * transfer->strideIn(Space::L2bm) * l2bCount);
  }
  void operator()(const auto & /*debugging*/) {}
};

} // namespace

void recordRun(Recorder &recorder, const Program &program, const std::string &kernel,
               Recorder::Instant start) {
  const auto pathOf = [&](size_t file) {
    return std::filesystem::absolute("." / std::filesystem::path(program.files[file]));
  };
  const uint32_t topic =
      recorder.topic(spans::Activity::Kernel, kernel.empty() ? program.files.front() : kernel,
                     pathOf(program.files.size() - 1).native());
  recorder.add({topic}, recorder.topic(spans::Activity::Track, "device MN-Core"), start,
               Recorder::Instant::clock::now());

  static std::mutex mutex;
  static auto &noted = *new std::set<uint32_t>;
  if (const std::scoped_lock lock(mutex); !noted.insert(topic).second)
    return;
  std::map<std::pair<uint32_t, uint32_t>, LineWork> lines;
  // File 0 is the VSM itself. In a compiled kernel, what has no other place serves the next line,
  // or else the last.
  std::optional<std::pair<uint32_t, uint32_t>> next;
  for (const Statement &statement : program.statements)
    if (statement.place.file != 0)
      next = {statement.place.file, statement.place.line};
  for (const Statement &statement : std::views::reverse(program.statements)) {
    const std::pair<uint32_t, uint32_t> own(statement.place.file, statement.place.line);
    if (statement.place.file != 0)
      next = own;
    std::visit(lines[next.value_or(own)], statement.action);
  }
  nlohmann::json rows = nlohmann::json::array();
  for (const auto &[place, work] : lines)
    rows.push_back({{"file", pathOf(place.first).native()},
                    {"line", place.second},
                    {"steps", work.steps},
                    {"bytes", work.bytes}});
  recorder.note(nlohmann::json{{"steps", rows}, {"topic", topic}}.dump(
      -1, ' ', false, nlohmann::json::error_handler_t::replace));
}

} // namespace crosslane::mncore
