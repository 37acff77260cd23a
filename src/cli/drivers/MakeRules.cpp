#include "cli/drivers/MakeRules.h"

#include "support/Prefix.h"

#include <fmt/format.h>

namespace crosslane::cli {
namespace {

/// Ninja drops each `..` without following links, and so loses the C++ library's headers.
std::string resolveParents(const std::string &path) {
  const bool needsIt = path.starts_with('/') && path.find("/../") != std::string::npos;
  return needsIt ? weakly_canonical(Path(path)).string() : path;
}

bool isSystemHeader(std::string_view path) {
  return path.starts_with("/usr/include/") || path.starts_with("/usr/lib/") ||
         path.starts_with(resourceDirectory().native());
}

} // namespace

std::string escapeForMake(std::string_view path) {
  std::string escaped;
  for (const char letter : path) {
    if (letter == ' ' || letter == '\t' || letter == '#')
      escaped += '\\';
    else if (letter == '$')
      escaped += '$';
    escaped += letter;
  }
  return escaped;
}

std::string makeRule(const std::string &output, const std::string &source, const Words &filesRead,
                     const DependencyOptions &options) {
  std::string rule = options.targets.empty() ? escapeForMake(output)
                                             : fmt::to_string(fmt::join(options.targets, " "));
  rule += ": " + escapeForMake(source);
  std::string phonyRules;
  for (const auto &asRead : filesRead) {
    const std::string file = resolveParents(asRead);
    if (isSameFile(file, source) || (!options.systemHeaders && isSystemHeader(file)))
      continue;
    rule += " \\\n  " + escapeForMake(file);
    phonyRules += '\n' + escapeForMake(file) + ":\n";
  }
  return rule + '\n' + (options.phonyTargets ? phonyRules : "");
}

std::map<std::string, std::string> ruleFilesOf(const Words &outputs,
                                               const std::function<std::string(size_t)> &ruleOf,
                                               const DependencyOptions &options) {
  std::map<std::string, std::string> texts;
  for (size_t index = 0; index < outputs.size(); ++index) {
    const std::string beside = Path(outputs[index]).replace_extension(".d");
    texts[options.file.empty() ? beside : options.file] += ruleOf(index);
  }
  return texts;
}

} // namespace crosslane::cli
