#include "tools/report/Page.h"

#include "support/Files.h"
#include "support/Prefix.h"
#include "tools/report/SourceFiles.h"

#include <fmt/format.h>

namespace crosslane::reports {
namespace {

std::string asset(const char *name) {
  const Path path = resourceDirectory() / "page" / name;
  if (std::optional<std::string> text = tryReadFile(path))
    return std::move(*text);
  throw std::runtime_error(fmt::format("the installation lacks '{}'", path.native()));
}

/// With no `<`, nothing in it can end its element.
std::string asScriptText(const Json &data) {
  std::string text;
  for (const char letter : textOf(data)) {
    if (letter == '<')
      text += "\\u003c";
    else
      text += letter;
  }
  return text;
}

} // namespace

std::string pageOf(Json data, const CitedFiles &files) {
  Json &sources = data["sources"] = Json::object();
  for (const auto &[name, path] : files)
    if (const std::optional<std::string> text = tryReadFile(path); text && !isSystemFile(path))
      sources[name] = withPlainLineEnds(*text);
  std::string script;
  for (const char *part :
       {"elements.js", "timeline.js", "lanes.js", "source.js", "roofline.js", "chip.js", "page.js"})
    script += asset(part);
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>Crosslane</title>
<style>
{}</style>
<body>
<noscript>This page needs JavaScript. The option --json gives the same figures.</noscript>
<script id="data" type="application/json">{}</script>
<script>
{}</script>
</html>
)",
                     asset("page.css"), asScriptText(data), script);
}

std::string pageOfFindings(const std::vector<Problem> &problems,
                           const std::vector<std::string> &command) {
  CitedFiles files;
  for (const Problem &problem : problems)
    for (const Site &site : problem.sites)
      if (const Place place = site.place(); place.text)
        files.try_emplace(place.file, place.path);
  Json data = jsonDocument(problems);
  data["command"] = command;
  return pageOf(std::move(data), files);
}

} // namespace crosslane::reports
