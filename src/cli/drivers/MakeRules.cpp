#include "cli/drivers/MakeRules.h"

#include "support/Prefix.h"

namespace crosslane::cli {
namespace {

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

bool isSystemHeader(const Path &header) {
  const std::string path = weakly_canonical(header);
  return path.starts_with("/usr/include/") || path.starts_with("/usr/lib/") ||
         path.starts_with(resourceDirectory().native());
}

} // namespace

std::string makeRule(const std::string &output, const std::string &source, const Words &filesRead,
                     const DependencyOptions &options) {
  std::string rule = options.target.empty() ? escapeForMake(output) : options.target;
  rule += ": " + escapeForMake(source);
  std::string phonyRules;
  for (const auto &file : filesRead) {
    if (isSameFile(file, source) || (!options.systemHeaders && isSystemHeader(file)))
      continue;
    rule += " \\\n  " + escapeForMake(file);
    phonyRules += '\n' + escapeForMake(file) + ":\n";
  }
  return rule + '\n' + (options.phonyTargets ? phonyRules : "");
}

} // namespace crosslane::cli
