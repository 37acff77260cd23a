#include "tools/profile/report/Report.h"

#include "tools/findings/Places.h"
#include "tools/profile/report/Advice.h"
#include "tools/profile/report/Timeline.h"

namespace crosslane::profile {
namespace {

using spans::Activity;

void sortBy(Json &rows, const char *pointer) {
  const Json::json_pointer key(pointer);
  std::ranges::stable_sort(rows.get_ref<Json::array_t &>(), std::greater(), [&](const Json &row) {
    return row.contains(key) ? row.at(key).get<double>() : 0;
  });
}

uint64_t omittedSpans(const std::vector<ProcessLog> &logs) {
  uint64_t omitted = 0;
  for (const ProcessLog &log : logs) {
    for (const NamedTopic &topic : log.topics)
      omitted += topic.totals.count;
    omitted -= log.spans.size();
  }
  return omitted;
}

} // namespace

Report::Report(const reports::RunFiles &files, const std::vector<std::string> &command, int status,
               int signal)
    : locator(files), json({{"version", 1},
                            {"command", command},
                            {"status", status},
                            {"signal", signal},
                            {"measured", nullptr},
                            {"counted", Json::object()},
                            {"advice", Json::array()}}) {}

reports::Place Report::locate(const std::vector<findings::SourcePlace> &places) {
  reports::Place place = locator.locate(places);
  if (place.text)
    cited.try_emplace(place.file, place.path);
  return place;
}

reports::Place Report::placeOf(const NamedTopic &topic) {
  reports::Place place = locate({{.file = topic.file, .line = std::max(topic.totals.line, 1U)}});
  return topic.file.empty() ? reports::Place{} : place;
}

Json Report::totalsOf(Activity activity) {
  std::map<std::tuple<std::string, std::string, uint32_t>, spans::Topic> sums;
  for (const ProcessLog &log : timed)
    for (const NamedTopic &topic : log.topics) {
      const spans::Topic &more = topic.totals;
      if (more.activity != activity || more.count == 0)
        continue;
      const reports::Place place = placeOf(topic);
      const auto [entry, isNew] = sums.try_emplace({topic.name, place.file, place.line}, more);
      if (spans::Topic &sum = entry->second; !isNew)
        sum = {.count = sum.count + more.count,
               .nanoseconds = sum.nanoseconds + more.nanoseconds,
               .shortest = std::min(sum.shortest, more.shortest),
               .longest = std::max(sum.longest, more.longest),
               .amount = sum.amount + more.amount};
    }
  Json rows = Json::array();
  for (const auto &[key, sum] : sums) {
    const auto &[name, file, line] = key;
    Json &row = rows.emplace_back(Json{{"name", name},
                                       {"count", sum.count},
                                       {"nanoseconds", sum.nanoseconds},
                                       {"shortest", sum.shortest},
                                       {"longest", sum.longest}});
    if (!file.empty())
      row.update({{"file", file}, {"line", line}});
    if (sum.amount != 0)
      row[activity == Activity::Kernel ? "threads" : "bytes"] = sum.amount;
  }
  sortBy(rows, "/nanoseconds");
  return rows;
}

void Report::readTimed(const Path &folder) {
  timed = readLogs(folder);
  std::set<std::string> devices;
  for (const ProcessLog &log : timed)
    log.forEachNote([&](const nlohmann::json &note) {
      if (note.contains("device"))
        devices.insert(note["device"]);
    });
  json["measured"] = {{"devices", devices},
                      {"kernels", totalsOf(Activity::Kernel)},
                      {"transfers", totalsOf(Activity::Transfer)},
                      {"calls", totalsOf(Activity::Call)},
                      {"ranges", totalsOf(Activity::Range)},
                      {"compiles", totalsOf(Activity::Compile)},
                      {"waits", totalsOf(Activity::Wait)},
                      {"omittedSpans", omittedSpans(timed)}};
  readModels(timed);
}

bool Report::hasKernelsToCount() const {
  return std::ranges::any_of(json["measured"]["kernels"],
                             [](const Json &kernel) { return kernel.contains("threads"); });
}

/// Tensix and MN-Core count as they run, at no cost worth a second run.
void Report::readModels(const std::vector<ProcessLog> &logs) {
  std::map<std::pair<uint32_t, Json>, std::map<std::vector<uint64_t>, uint64_t>> chips;
  for (const ProcessLog &log : logs)
    log.forEachNote([&](const nlohmann::json &note) {
      for (std::vector<uint64_t> flow : note.value("flows", nlohmann::json::array()))
        chips[{note["chip"], note["floorplan"]}][{flow.begin(), flow.end() - 1}] += flow.back();
      if (!note.contains("steps"))
        return;
      const NamedTopic &topic = log.topics.at(note["topic"]);
      Json kernel = {{"name", topic.name},
                     {"launches", topic.totals.count},
                     {"steps", 0},
                     {"bytes", Json::object()},
                     {"lines", Json::array()}};
      for (Json line : note["steps"]) {
        const reports::Place place = locate({{.file = line["file"], .line = line["line"]}});
        line.update(
            {{"file", place.file}, {"line", place.line}, {"text", place.text.value_or("")}});
        kernel["steps"] = kernel["steps"].get<uint64_t>() + line["steps"].get<uint64_t>();
        for (const auto &[route, bytes] : line["bytes"].items())
          kernel["bytes"][route] =
              kernel["bytes"].value(route, uint64_t{0}) + bytes.get<uint64_t>();
        kernel["lines"].push_back(std::move(line));
      }
      json["counted"]["mncore"].push_back(std::move(kernel));
    });
  for (const auto &[chip, flows] : chips) {
    Json rows;
    for (const auto &[route, bytes] : flows)
      rows.push_back({{"noc", route[0]},
                      {"from", {route[1], route[2]}},
                      {"to", {route[3], route[4]}},
                      {"bytes", bytes}});
    json["counted"]["chips"].push_back(
        {{"device", chip.first}, {"floorplan", chip.second}, {"flows", std::move(rows)}});
  }
}

void Report::readCounted(const Path &folder, const CountSettings &settings) {
  const std::vector<ProcessLog> logs = readLogs(folder);
  if (timed.empty())
    readModels(logs);
  std::map<std::tuple<std::string, std::string, uint32_t>, CountedKernel> kernels;
  for (const ProcessLog &log : logs) {
    std::map<uint32_t, CountedKernel *> byTopic;
    for (uint32_t number = 0; const NamedTopic &topic : log.topics) {
      if (topic.totals.activity == Activity::Kernel && topic.totals.amount != 0) {
        const reports::Place place = placeOf(topic);
        CountedKernel &kernel =
            kernels.try_emplace({topic.name, place.file, place.line}, topic.name, place)
                .first->second;
        kernel.launches += topic.totals.count;
        kernel.threads += topic.totals.amount;
        byTopic[number] = &kernel;
      }
      ++number;
    }
    std::map<uint32_t, std::pair<watch::Table, std::vector<reports::Place>>> tables;
    log.forEachNote([&](const nlohmann::json &note) {
      if (note.contains("table")) {
        auto &[table, places] = tables[note["table"]];
        table = watch::tableFromText(note["text"].get<std::string>());
        for (uint32_t index = 0; index < table.places.size(); ++index)
          places.push_back(locate(findings::placesOf(table, index)));
      } else if (note.contains("launch")) {
        const CountedLaunch launch = note["launch"];
        if (const auto found = tables.find(launch.table);
            found != tables.end() && byTopic.contains(launch.topic))
          byTopic[launch.topic]->add(launch, found->second.first, found->second.second);
      }
    });
  }

  Json rows = Json::array();
  for (CountedKernel &kernel : std::views::values(kernels)) {
    kernel.extrapolate();
    rows.push_back(describe(kernel));
    addAdvice(kernel);
  }
  sortBy(rows, "/total/cost");
  sortBy(json["advice"], "/cost");
  json["counted"]["kernels"] = std::move(rows);
  json["counted"]["cache"] = {{"bytes", settings.cacheBytes},
                              {"ways", settings.cacheWays},
                              {"lineBytes", settings.lineBytes}};
}

void Report::addAdvice(const CountedKernel &kernel) {
  const double cost = kernel.total().cost();
  for (const auto &[place, kind, message, share] : adviceFor(kernel))
    json["advice"].push_back({{"kernel", kernel.name},
                              {"file", place.file},
                              {"line", place.line},
                              {"column", place.column},
                              {"text", *place.text},
                              {"kind", kind},
                              {"message", message},
                              {"share", share},
                              {"cost", std::llround(share * cost)}});
}

std::string Report::trace() const { return traceOf(timed); }

std::string Report::page() const {
  Json data = json;
  data["timeline"] = timelineOf(timed);
  return reports::pageOf(std::move(data), cited);
}

} // namespace crosslane::profile
