#include "tools/profile/report/Timeline.h"

#include <fmt/format.h>

namespace crosslane::profile {
namespace {

using spans::Activity;
using spans::Span;

constexpr std::array<const char *, spans::activityCount> activityNames = {
    "track", "kernel", "transfer", "call", "range", "compile", "wait"};

const char *nameOf(Activity activity) {
  return activityNames[static_cast<size_t>(activity) % activityNames.size()];
}

/// Spans of one track that nest or follow each other, as viewers demand.
struct Strand {
  std::string name;
  /// By depth.
  std::vector<std::vector<const Span *>> levels;
  std::vector<int64_t> openEnds;

  bool take(const Span &span) {
    while (!openEnds.empty() && openEnds.back() <= span.start)
      openEnds.pop_back();
    if (!openEnds.empty() && openEnds.back() < span.start + span.nanoseconds)
      return false;
    levels.resize(std::max(levels.size(), openEnds.size() + 1));
    levels[openEnds.size()].push_back(&span);
    openEnds.push_back(span.start + span.nanoseconds);
    return true;
  }
};

std::vector<Strand> strandsOf(const ProcessLog &log) {
  std::vector<const Span *> sorted;
  sorted.reserve(log.spans.size());
  for (const Span &span : log.spans)
    sorted.push_back(&span);
  std::ranges::sort(sorted, {},
                    [](const Span *span) { return std::pair(span->start, -span->nanoseconds); });
  // The host's threads come first.
  std::map<std::pair<bool, uint32_t>, std::vector<Strand>> tracks;
  for (const Span *span : sorted) {
    const std::string &name = log.topics[span->track].name;
    std::vector<Strand> &strands = tracks[{!name.starts_with("host"), span->track}];
    if (std::ranges::none_of(strands, [&](Strand &strand) { return strand.take(*span); }))
      strands.emplace_back(name).take(*span);
  }
  std::vector<Strand> all;
  for (std::vector<Strand> &strands : std::views::values(tracks))
    std::ranges::move(strands, std::back_inserter(all));
  return all;
}

int64_t startOf(const std::vector<ProcessLog> &logs) {
  int64_t start = INT64_MAX;
  for (const ProcessLog &log : logs)
    for (const Span &span : log.spans)
      start = std::min(start, span.start);
  return start;
}

std::string titleOf(const NamedTopic &topic) {
  if (topic.totals.activity != Activity::Wait)
    return topic.name;
  return fmt::format("{} at {}:{}", topic.name, Path(topic.file).filename().native(),
                     topic.totals.line);
}

Json argumentsOf(const spans::Label &label) {
  if (label.grid[0] != 0)
    return {{"grid", label.grid}, {"block", label.block}};
  return label.amount != 0 ? Json{{"bytes", label.amount}} : Json::object();
}

} // namespace

std::string traceOf(const std::vector<ProcessLog> &logs) {
  const int64_t origin = startOf(logs);
  std::string text = R"({"displayTimeUnit":"ns","traceEvents":[)";
  const auto add = [&](const Json &event) {
    text += text.ends_with('[') ? "\n" : ",\n";
    text += reports::textOf(event);
  };
  size_t thread = 0;
  for (const ProcessLog &log : logs)
    for (const Strand &strand : strandsOf(log)) {
      add({{"ph", "M"},
           {"name", "thread_name"},
           {"pid", log.process},
           {"tid", ++thread},
           {"args", {{"name", strand.name}}}});
      for (const Span *span : std::views::join(strand.levels)) {
        const NamedTopic &topic = log.topics[span->label.topic];
        add({{"ph", "X"},
             {"name", titleOf(topic)},
             {"cat", nameOf(topic.totals.activity)},
             {"pid", log.process},
             {"tid", thread},
             {"ts", static_cast<double>(span->start - origin) / 1e3},
             {"dur", static_cast<double>(span->nanoseconds) / 1e3},
             {"args", argumentsOf(span->label)}});
      }
    }
  return text + "\n]}\n";
}

Json timelineOf(const std::vector<ProcessLog> &logs) {
  const int64_t origin = startOf(logs);
  Json topics = Json::array();
  Json rows = Json::array();
  for (const ProcessLog &log : logs) {
    const std::string prefix = logs.size() == 1 ? "" : fmt::format("process {}: ", log.process);
    for (const Strand &strand : strandsOf(log))
      for (const std::vector<const Span *> &level : strand.levels) {
        std::vector<int64_t> numbers;
        for (const Span *span : level)
          numbers.insert(numbers.end(), {static_cast<int64_t>(topics.size() + span->label.topic),
                                         span->start - origin, span->nanoseconds,
                                         static_cast<int64_t>(span->label.amount)});
        rows.push_back({{"name", prefix + strand.name}, {"spans", numbers}});
      }
    for (const NamedTopic &topic : log.topics)
      topics.push_back({{"name", titleOf(topic)}, {"kind", nameOf(topic.totals.activity)}});
  }
  return {{"topics", std::move(topics)}, {"rows", std::move(rows)}};
}

} // namespace crosslane::profile
