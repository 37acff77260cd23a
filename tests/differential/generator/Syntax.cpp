#include "differential/generator/Syntax.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace crosslane::differential {
namespace {

using Names = std::set<std::string>;

void append(const Node &node, const Names &used, std::string &text) {
  if (node.sort == Sort::Definition && !used.contains(node.name))
    return;
  if (node.pattern.empty())
    for (const Node &child : node.children)
      append(child, used, text);
  for (size_t at = 0; at < node.pattern.size(); ++at) {
    if (node.pattern[at] == '$')
      append(node.children.at(node.pattern[++at] - '0'), used, text);
    else
      text += node.pattern[at];
  }
}

Names wordsIn(const std::string &text) {
  const auto inWord = [](char c) { return std::isalnum(c) != 0 || c == '_'; };
  Names words;
  for (auto end = text.begin(); end != text.end();) {
    const auto start = std::find_if(end, text.end(), inWord);
    end = std::find_if_not(start, text.end(), inWord);
    words.emplace(start, end);
  }
  return words;
}

std::string indent(std::string_view text) {
  std::string indented;
  size_t depth = 0;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    depth -= line.starts_with('}') ? 1 : 0;
    indented.append(2 * depth, ' ').append(line);
    depth += line.ends_with("{\n") ? 1 : 0;
    text.remove_prefix(line.size());
  }
  return indented;
}

} // namespace

std::string replaceAll(std::string text, const std::string &from, const std::string &to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string render(const Node &program) {
  // A definition that is brought in may use further names.
  for (Names used;;) {
    std::string text;
    append(program, used, text);
    Names words = wordsIn(text);
    if (words == used)
      return indent(text);
    used = std::move(words);
  }
}

} // namespace crosslane::differential
