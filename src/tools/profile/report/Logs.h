// What the processes of one run have recorded.
#pragma once

#include "runtime/SpanLog.h"
#include "tools/report/Documents.h"

namespace crosslane::profile {

using reports::Json;
using reports::Path;

struct NamedTopic {
  spans::Topic totals{};
  std::string name;
  std::string file;
};

struct ProcessLog {
  Path path;
  int32_t process = 0;
  /// By number.
  std::vector<NamedTopic> topics;
  std::vector<spans::Span> spans;

  /// Passes over a line that a crash has cut short.
  void forEachNote(const std::function<void(const nlohmann::json &)> &visit) const;
};

/// In the order in which the processes started.
std::vector<ProcessLog> readLogs(const Path &folder);

} // namespace crosslane::profile
