#include "tools/profile/report/Logs.h"

#include <fstream>

namespace crosslane::profile {
namespace {

/// The program could have written over any of it.
ProcessLog readLog(const Path &path) {
  const auto log = std::make_unique_for_overwrite<spans::Log>();
  std::ifstream file(path, std::ios::binary);
  const auto bytes =
      static_cast<size_t>(file.read(reinterpret_cast<char *>(log.get()), sizeof *log).gcount());
  constexpr size_t headBytes = offsetof(spans::Log, spans);
  if (bytes < headBytes)
    return {};
  log->text.back() = '\0';
  ProcessLog result{path, log->process};
  for (const spans::Topic &topic :
       std::span(log->topics).first(std::min<size_t>(log->topicCount, log->topics.size())))
    result.topics.push_back({topic, &log->text[topic.name % log->text.size()],
                             &log->text[topic.file % log->text.size()]});
  const size_t count = std::min<size_t>(log->spanCount, (bytes - headBytes) / sizeof(spans::Span));
  for (const spans::Span &span : std::span(log->spans).first(count))
    if (std::max(span.label.topic, span.track) < result.topics.size())
      result.spans.push_back(span);
  return result;
}

} // namespace

void ProcessLog::forEachNote(const std::function<void(const nlohmann::json &)> &visit) const {
  std::ifstream file(path.native() + std::string(spans::notesSuffix));
  for (std::string line; std::getline(file, line);)
    if (const auto note = nlohmann::json::parse(line, nullptr, false); note.is_object())
      visit(note);
}

std::vector<ProcessLog> readLogs(const Path &folder) {
  std::vector<ProcessLog> logs;
  for (const Path path : std::filesystem::directory_iterator(folder))
    if (path.filename().native().starts_with(spans::logPrefix) && !path.has_extension())
      logs.push_back(readLog(path));
  std::ranges::sort(logs, {}, &ProcessLog::process);
  return logs;
}

} // namespace crosslane::profile
