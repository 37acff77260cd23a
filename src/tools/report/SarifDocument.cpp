#include "support/SavedSource.h"
#include "tools/report/Documents.h"

#include <fmt/format.h>

namespace crosslane::reports {
namespace {

namespace kind = findings::kind;

constexpr const char *rootId = "%SRCROOT%";

constexpr std::pair<const char *, const char *> rules[] = {
    {kind::outOfBounds, "An access outside the object that its pointer came from"},
    {kind::useAfterFree, "Memory is used or freed after it was freed"},
    {kind::misaligned, "An address is not aligned as its type requires"},
    {kind::hostPointer, "A kernel touches host memory, or the host touches device memory"},
    {kind::leak, "An allocation is never freed"},
    {kind::uninitialized, "A value is used that was never written"},
    {kind::race, "Two accesses conflict, and nothing orders them"},
    {kind::barrierDivergence, "Threads that must meet at a barrier or a warp operation do not"},
    {kind::deadlock, "Threads wait for something that cannot happen"},
    {kind::apiMisuse, "A call breaks the API's rules, or its failure goes unnoticed"},
    {kind::nan, "A kernel makes a NaN or an infinity from finite values"},
};
static_assert(std::size(rules) == kind::all.size());

std::string percentEncoded(std::string_view path) {
  std::string encoded;
  for (const char letter : path) {
    const auto byte = static_cast<unsigned char>(letter);
    if (std::isalnum(byte) != 0 || std::string_view("/-._~").find(letter) != std::string::npos)
      encoded += letter;
    else
      encoded += fmt::format("%{:02X}", byte);
  }
  return encoded;
}

Json artifactOf(const Place &place, const Path &root) {
  if (place.file == unnamedSource)
    return {{"uri", percentEncoded(place.file)}};
  const Path relative = place.path.lexically_relative(root);
  if (relative.empty() || *relative.begin() == "..")
    return {{"uri", "file://" + percentEncoded(place.path.native())}};
  return {{"uri", percentEncoded(relative.native())}, {"uriBaseId", rootId}};
}

/// SARIF counts characters where compilers count bytes.
size_t characterColumn(const Place &place) {
  const auto continuesCharacter = [](char byte) { return (byte & 0xC0) == 0x80; };
  const std::string before = place.text.value_or("").substr(0, place.column - 1);
  return place.column - std::ranges::count_if(before, continuesCharacter);
}

Json locationOf(const Place &place, const std::string &label, const Path &root) {
  Json location = Json::object();
  if (place.line != 0) {
    Json region = {{"startLine", place.line}};
    if (place.column != 0)
      region["startColumn"] = characterColumn(place);
    location["physicalLocation"] = {{"artifactLocation", artifactOf(place, root)},
                                    {"region", region}};
  }
  if (const std::string &name = place.function.empty() ? place.file : place.function;
      !place.function.empty() || (place.line == 0 && !name.empty()))
    location["logicalLocations"].push_back({{"name", name}, {"kind", "function"}});
  if (!label.empty())
    location["message"]["text"] = label;
  return location;
}

/// Unlike the identity, it survives edits elsewhere in the files.
std::string fingerprintOfText(const Problem &problem) {
  std::vector<std::string> lines;
  for (const Site *site : identifyingSites(problem)) {
    const Place place = site->place();
    lines.push_back(Path(place.file).filename().native() + place.function +
                    place.text.value_or(""));
    std::erase_if(lines.back(), [](unsigned char letter) { return std::isspace(letter) != 0; });
  }
  std::ranges::sort(lines);
  CacheKey key;
  key.add(problem.finding.kind);
  for (const std::string &line : lines)
    key.add(line);
  return key.text();
}

Json resultOf(const Problem &problem, const Path &root) {
  const std::string hint = problem.hint.empty() ? "" : "\nhint: " + problem.hint;
  Json result = {{"ruleId", problem.finding.kind},
                 {"level", problem.severity()},
                 {"occurrenceCount", std::max<uint64_t>(problem.finding.count, 1)}};
  result["message"]["text"] = problem.message + hint;
  result["fingerprints"]["crosslaneId/v1"] = identityOf(problem);
  result["partialFingerprints"]["crosslaneText/v1"] = fingerprintOfText(problem);
  for (size_t index = 0; index < problem.sites.size(); ++index) {
    const Site &site = problem.sites[index];
    Json location = locationOf(site.place(), site.logged.label, root);
    location["id"] = index; // Related locations must differ.
    result[index == 0 ? "locations" : "relatedLocations"].push_back(location);
  }
  return result;
}

} // namespace

Json sarifDocument(const std::vector<Problem> &problems, const Path &root) {
  Json driver = {{"name", "Crosslane"}, {"version", CROSSLANE_VERSION}};
  for (const auto &[id, summary] : rules)
    driver["rules"].push_back({{"id", id}, {"shortDescription", {{"text", summary}}}});
  Json run = {{"tool", {{"driver", driver}}},
              {"columnKind", "unicodeCodePoints"},
              {"results", Json::array()}};
  run["originalUriBaseIds"][rootId]["uri"] = "file://" + percentEncoded((root / "").native());
  for (const Problem &problem : problems)
    run["results"].push_back(resultOf(problem, root));
  return {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
          {"version", "2.1.0"},
          {"runs", Json::array({run})}};
}

} // namespace crosslane::reports
