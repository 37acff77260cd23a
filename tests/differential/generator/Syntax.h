// A generated program is a tree of text patterns. All that makes it deterministic and free of
// races is in the patterns, so it stays so under the edits that each sort of node allows.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace crosslane::differential {

enum class Sort : uint8_t {
  /// Stays as it is, though its children need not.
  Fixed,
  /// Its children follow one another, and any may be dropped.
  Block,
  /// May give way to a Block among its children, if that has no bound node.
  Statement,
  /// May give way to a constant, or to an Expression of its type within it.
  Expression,
  /// Is left out unless the rest of the program uses its name.
  Definition,
};

struct Node {
  Node(std::string text) : pattern(std::move(text)) {}
  Node(const char *text) : pattern(text) {}
  Node(Sort sort, std::string pattern, std::vector<Node> children, std::string name = {})
      : sort(sort), pattern(std::move(pattern)), children(std::move(children)),
        name(std::move(name)) {}

  Sort sort = Sort::Fixed;
  /// `$0` to `$9` stand for the children. With no pattern, they follow one another.
  std::string pattern;
  std::vector<Node> children;
  /// An Expression's type, or what a Definition defines.
  std::string name;
  /// Whether it means something only inside an enclosing statement, as `break` does.
  bool bound = false;
};

inline Node fixed(std::string pattern, std::vector<Node> children) {
  return {Sort::Fixed, std::move(pattern), std::move(children)};
}

inline Node sequence(std::vector<Node> children) { return fixed({}, std::move(children)); }

inline Node statement(const std::string &pattern, std::vector<Node> children) {
  return {Sort::Statement, pattern + '\n', std::move(children)};
}

inline Node definition(std::string name, std::string pattern, std::vector<Node> children = {}) {
  return {Sort::Definition, std::move(pattern), std::move(children), std::move(name)};
}

inline Node bound(Node node) {
  node.bound = true;
  return node;
}

inline Node number(uint64_t value) { return std::to_string(value); }

std::string replaceAll(std::string text, const std::string &from, const std::string &to);

/// The program as indented source text.
std::string render(const Node &program);

} // namespace crosslane::differential
