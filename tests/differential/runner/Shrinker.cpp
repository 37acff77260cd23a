#include "differential/runner/Shrinker.h"

#include <algorithm>
#include <set>

namespace crosslane::differential {
namespace {

using Path = std::vector<size_t>;
using Simplify = std::vector<Node> (*)(const Node &);

struct Edit {
  Path path;
  Node replacement;
};

bool hasBoundNode(const Node &node) {
  return node.bound || std::ranges::any_of(node.children, hasBoundNode);
}

/// The largest cuts come first.
std::vector<Node> withFewerStatements(const Node &node) {
  std::vector<Node> simpler;
  const auto size = std::ssize(node.children);
  for (auto cut = size; node.sort == Sort::Block && cut > 0; cut /= 2)
    for (std::ptrdiff_t start = 0; start < size; start += cut) {
      std::vector<Node> &rest = simpler.emplace_back(node).children;
      rest.erase(rest.begin() + start, rest.begin() + std::min(start + cut, size));
    }
  for (const Node &child : node.children)
    if (node.sort == Sort::Statement && child.sort == Sort::Block && !hasBoundNode(child))
      simpler.push_back(child);
  return simpler;
}

void collectOperands(const Node &node, const std::string &type, std::vector<Node> &found) {
  for (const Node &child : node.children) {
    if (child.sort == Sort::Expression && child.name == type)
      found.push_back(child);
    else
      collectOperands(child, type, found);
  }
}

std::vector<Node> withSimplerValue(const Node &node) {
  if (node.sort != Sort::Expression)
    return {};
  std::vector<Node> simpler = {node.name + "(1)"};
  if (node.name == "bool")
    simpler.emplace_back("false");
  collectOperands(node, node.name, simpler);
  return simpler;
}

void collectEdits(const Node &node, Simplify simplify, Path &path, std::vector<Edit> &edits) {
  for (Node &replacement : simplify(node))
    edits.push_back({path, std::move(replacement)});
  for (path.push_back(0); path.back() < node.children.size(); ++path.back())
    collectEdits(node.children[path.back()], simplify, path, edits);
  path.pop_back();
}

Node edited(Node program, const Edit &edit) {
  Node *node = &program;
  for (const size_t child : edit.path)
    node = &node->children[child];
  *node = edit.replacement;
  return program;
}

class Shrinker {
public:
  Shrinker(Node program, size_t batch, const FindFailing &findFailing)
      : program(std::move(program)), batch(batch), findFailing(findFailing) {}

  Node run() {
    tried.insert(render(program));
    do
      sweep(withFewerStatements);
    while (sweep(withSimplerValue));
    return program;
  }

private:
  /// Goes through the program once, from the top. Returns whether it changed.
  bool sweep(Simplify simplify) {
    bool changed = false;
    for (Path from; std::optional<Edit> edit = findEdit(simplify, from); changed = true) {
      program = edited(std::move(program), *edit);
      from = edit->path;
    }
    return changed;
  }

  /// The first edit at or after the path that keeps the failure.
  std::optional<Edit> findEdit(Simplify simplify, const Path &from) {
    std::vector<Edit> edits;
    Path path;
    collectEdits(program, simplify, path, edits);
    for (auto next = edits.begin(); next != edits.end();) {
      std::vector<const Edit *> candidates;
      std::vector<std::string> sources;
      for (; next != edits.end() && sources.size() < batch; ++next) {
        if (next->path < from)
          continue;
        if (std::string source = render(edited(program, *next)); !tried.contains(source)) {
          candidates.push_back(&*next);
          sources.push_back(std::move(source));
        }
      }
      const std::optional<size_t> failing = sources.empty() ? std::nullopt : findFailing(sources);
      tried.insert(sources.begin(), sources.begin() + (failing ? *failing + 1 : sources.size()));
      if (failing)
        return *candidates[*failing];
    }
    return std::nullopt;
  }

  Node program;
  size_t batch;
  const FindFailing &findFailing;
  std::set<std::string> tried;
};

} // namespace

Node shrink(Node program, size_t batch, const FindFailing &findFailing) {
  return Shrinker(std::move(program), batch, findFailing).run();
}

} // namespace crosslane::differential
