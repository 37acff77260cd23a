#include "tools/profile/report/Report.h"
#include "tools/report/Printable.h"
#include "tools/report/Printer.h"

#include <cstring>
#include <fmt/ranges.h>

namespace crosslane::profile {
namespace {

using reports::printable;

constexpr size_t mostRows = 8;
constexpr size_t mostMinorRows = 3;
constexpr size_t mostAdvice = 6;
constexpr size_t longestName = 72;

std::string inUnits(double value, double step, std::initializer_list<const char *> units) {
  const auto *unit = units.begin();
  for (; value >= 999.5 && unit + 1 != units.end(); ++unit)
    value /= step;
  return fmt::format("{:.3g}{}", value, *unit);
}

std::string duration(double nanoseconds) {
  return inUnits(nanoseconds, 1000, {" ns", " us", " ms", " s"});
}
std::string inBytes(double bytes) {
  return inUnits(bytes, 1000, {" B", " kB", " MB", " GB", " TB"});
}
std::string amount(double count) { return inUnits(count, 1000, {"", "k", "M", "G", "T"}); }

std::string nameOf(const Json &row, const char *key = "name") {
  const std::string name = row[key];
  return name.size() > longestName ? printable(name.substr(0, longestName)) + "..."
                                   : printable(name);
}

std::string placeOf(const Json &row) {
  if (!row.contains("file"))
    return "";
  return fmt::format("{}:{}", printable(row["file"].get<std::string>()), row["line"].get<int>());
}

/// Prints the first rows, and says how many more there are.
std::string table(const Json &rows, size_t most, const auto &format) {
  std::string text;
  for (size_t index = 0; index < std::min(rows.size(), most); ++index)
    text += format(rows[index]) + '\n';
  return rows.size() > most ? text + fmt::format("  and {} more\n", rows.size() - most) : text;
}

std::string timesOf(const Json &rows, const char *title, size_t most) {
  if (rows.empty())
    return "";
  double total = 1e-9;
  for (const Json &row : rows)
    total += row["nanoseconds"].get<double>();
  return fmt::format("{:>10} {:>6} {:>9} {:>9}  {}\n", "time", "share", "count", "each", title) +
         table(rows, most, [&](const Json &row) {
           const double time = row["nanoseconds"];
           const std::string rate =
               row.contains("bytes") && !row.contains("file")
                   ? inBytes(row["bytes"].get<double>() * 1e9 / std::max(time, 1.0)) + "/s"
                   : placeOf(row);
           return fmt::format("{:>10} {:>4.0f} % {:>9} {:>9}  {}{}{}", duration(time),
                              100 * time / total, row["count"].get<uint64_t>(),
                              duration(time / row["count"].get<double>()), nameOf(row),
                              rate.empty() ? "" : "  ", rate);
         });
}

std::string measuredPart(const Json &measured) {
  std::string text = timesOf(measured["kernels"], "kernel", mostRows) +
                     timesOf(measured["transfers"], "transfer", mostMinorRows) +
                     timesOf(measured["waits"], "wait", mostRows) +
                     timesOf(measured["ranges"], "range", mostMinorRows) +
                     timesOf(measured["calls"], "call", mostMinorRows);
  if (text.empty())
    return "crosslane profile: no process used Crosslane's runtime\n";
  const std::vector<std::string> devices = measured["devices"];
  if (!measured["compiles"].empty())
    text += fmt::format("  The calls include {} of compiling, which is now cached.\n",
                        duration(measured["compiles"][0]["nanoseconds"]));
  if (const uint64_t omitted = measured["omittedSpans"]; omitted != 0)
    text +=
        fmt::format("  The timeline leaves out {} later spans; the totals have them.\n", omitted);
  const std::string where = devices.empty() ? "this machine, running the chip's model"
                                            : fmt::to_string(fmt::join(devices, ", "));
  return fmt::format("\nMeasured on {}\n{}", where, text);
}

std::string per(const Json &total, const char *part, const char *whole) {
  const double count = total[whole];
  return count == 0 ? "-" : fmt::format("{:.3g}", total[part].get<double>() / count);
}

std::string countedPart(const Json &kernels) {
  return fmt::format("\nCounted by a GPU's rules; none of this is a time\n{:>10} {:>10} {:>17} "
                     "{:>10} {:>6}  kernel\n",
                     "flops", "flops/byte", "sectors (ideal)", "conflicts", "lanes") +
         table(kernels, mostRows,
               [](const Json &kernel) {
                 const Json &total = kernel["total"];
                 if (total.is_null())
                   return fmt::format("{:>57}  {}", "not counted: it needs the reference engine",
                                      nameOf(kernel));
                 const bool isSampled = kernel["countedBlocks"] != kernel["blocks"] ||
                                        kernel["countedLaunches"] < kernel["launches"];
                 return fmt::format(
                     "{:>10} {:>10} {:>17} {:>10} {:>4.0f} %  {}{}", amount(total["flops"]),
                     per(total, "flops", "globalBytes"),
                     fmt::format("{} ({})", per(total, "sectors", "globalRequests"),
                                 per(total, "idealSectors", "globalRequests")),
                     per(total, "bankConflicts", "sharedRequests"),
                     total["laneUse"].is_null() ? 0 : 100 * total["laneUse"].get<double>(),
                     nameOf(kernel), isSampled ? " (sampled)" : "");
               }) +
         "  Sectors and bank conflicts are for each request of a warp.\n";
}

std::string advicePart(const Json &advice) {
  if (advice.empty())
    return "\nNo line loses much to scattered addresses, bank conflicts, divergence or atomics.\n";
  return '\n' + table(advice, mostAdvice, [](const Json &one) {
           const auto [excerpt, indent] =
               reports::excerptOf(one["text"].get<std::string>(), one["column"]);
           return fmt::format(
               "{}: advice: {} [{}]\n{:>5} | {}\n      | {:{}}^ {:.0f} % of the cost of '{}'",
               placeOf(one), one["message"].get<std::string>(), one["kind"].get<std::string>(),
               one["line"].get<int>(), excerpt, "", indent, 100 * one["share"].get<double>(),
               nameOf(one, "kernel"));
         });
}

std::string mncorePart(const Json &kernel) {
  std::string text = fmt::format("\nCounted for each launch of {}: {}\n", nameOf(kernel),
                                 reports::counted(kernel["steps"], "step"));
  for (const auto &[route, bytes] : kernel["bytes"].items())
    text += fmt::format("{:>10}  {}\n", inBytes(bytes), route);
  Json lines = kernel["lines"];
  std::ranges::stable_sort(lines.get_ref<Json::array_t &>(), std::greater(),
                           [](const Json &line) { return line["steps"].get<uint64_t>(); });
  return text + table(lines, mostMinorRows, [](const Json &line) {
           return fmt::format("{:>10}  at {}", reports::counted(line["steps"], "step"),
                              placeOf(line));
         });
}

std::string chipPart(const Json &chip) {
  const std::vector<std::string> floorplan = chip["floorplan"];
  std::map<std::array<size_t, 2>, double> traffic;
  for (const Json &flow : chip["flows"])
    for (const char *end : {"from", "to"})
      traffic[flow[end]] += flow["bytes"].get<double>();
  std::string text =
      fmt::format("\nCounted bytes to and from each place on the NoC of device {}; D marks DRAM\n",
                  chip["device"].get<int>());
  for (size_t y = 0; y < floorplan.size(); ++y) {
    for (size_t x = 0; x < floorplan[y].size(); ++x) {
      const double bytes = traffic[{x, y}];
      text += fmt::format("{:>8}", (std::isdigit(floorplan[y][x]) != 0 ? "D " : "") +
                                       (bytes == 0 ? "." : amount(bytes)));
    }
    text += '\n';
  }
  return text;
}

} // namespace

std::string summaryOf(const Json &document) {
  const Json &counted = document["counted"];
  std::string text = document["measured"].is_null() ? "" : measuredPart(document["measured"]);
  for (const Json &kernel : counted.value("mncore", Json::array()))
    text += mncorePart(kernel);
  for (const Json &chip : counted.value("chips", Json::array()))
    text += chipPart(chip);
  if (counted.contains("kernels") && !counted["kernels"].empty())
    text += countedPart(counted["kernels"]) + advicePart(document["advice"]);
  if (const int signal = document["signal"]; signal != 0)
    text += fmt::format("crosslane profile: signal {} ({}) ended the program\n", signal,
                        strsignal(signal));
  return text.empty() ? "crosslane profile: no kernel ran\n" : text;
}

} // namespace crosslane::profile
