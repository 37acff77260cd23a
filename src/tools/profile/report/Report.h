// A profile, put together from the logs of a timed run and of a counted one.
#pragma once

#include "tools/profile/report/Lines.h"
#include "tools/report/Page.h"

namespace crosslane::profile {

class Report {
public:
  Report(const reports::RunFiles &files, const std::vector<std::string> &command, int status,
         int signal);

  void readTimed(const Path &folder);
  [[nodiscard]] bool hasKernelsToCount() const;
  void setRoofs(Json roofs) { json["measured"]["roofs"] = std::move(roofs); }
  void readCounted(const Path &folder, const CountSettings &settings);

  /// docs/profiler.md describes it.
  [[nodiscard]] const Json &document() const { return json; }
  [[nodiscard]] std::string trace() const;
  [[nodiscard]] std::string page() const;

private:
  reports::Place locate(const std::vector<findings::SourcePlace> &places);
  reports::Place placeOf(const NamedTopic &topic);
  Json totalsOf(spans::Activity activity);
  void readModels(const std::vector<ProcessLog> &logs);
  void addAdvice(const CountedKernel &kernel);

  reports::Locator locator;
  reports::CitedFiles cited;
  std::vector<ProcessLog> timed;
  Json json;
};

/// What the terminal shows of a document.
std::string summaryOf(const Json &document);

} // namespace crosslane::profile
