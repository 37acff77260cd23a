#include "backend/mncore/Steps.h"

#include <fmt/core.h>
#include <llvm/Support/Endian.h>

namespace crosslane::mncl {
namespace {

/// A constant that has not been read for this many steps is made again, so that it holds no
/// register.
constexpr size_t constantLifetime = 64;

class Selector {
public:
  explicit Selector(const Graph &graph) : graph(graph), made(graph.nodes.size()) {}

  std::vector<Step> run(const std::vector<bool> &isLive) && {
    for (NodeId id = Graph::unsetNode + 1; id < graph.nodes.size(); ++id)
      if (isLive[id] && !isRemade(id))
        select(id);
    return std::move(steps);
  }

private:
  struct Made {
    Variable variable = unsetVariable;
    size_t lastRead = 0;
  };

  [[nodiscard]] bool isRemade(NodeId id) const {
    return graph.nodes[id].kind == Kind::Constant || graph.nodes[id].kind == Kind::Argument;
  }

  void add(Step step) {
    step.origin = origin;
    steps.push_back(std::move(step));
  }

  static std::string immediate(uint32_t word) {
    return word == 0 ? "zero" : fmt::format("imm ui\"{:#x}\"", word);
  }

  /// The commonest word fills the register, and the others are written over it.
  void makeConstant(const Constant &constant, Variable variable) {
    std::array<uint32_t, registerBytes / wordBytes> words{};
    for (size_t at = 0; at < words.size(); ++at)
      words[at] = llvm::support::endian::read32le(&constant[at * wordBytes]);
    const uint32_t common =
        std::ranges::max(words, {}, [&](uint32_t word) { return std::ranges::count(words, word); });
    add({.opcode = immediate(common), .result = Operand{variable}});
    for (const uint8_t half : {0, 1}) {
      const auto wordAt = [&](int cycle) { return words[2 * cycle + 1 - half]; };
      const auto write = [&](int8_t cycle, uint32_t word) {
        if (word != common)
          add({.opcode = immediate(word),
               .result = Operand{variable, cycle, half},
               .isPartial = true});
      };
      if (wordAt(0) == wordAt(1) && wordAt(0) == wordAt(2) && wordAt(0) == wordAt(3))
        write(eachCycle, wordAt(0));
      else
        for (int cycle = 0; cycle < int{cycleCount}; ++cycle)
          write(cycle, wordAt(cycle));
    }
  }

  Operand operandOf(const Source &source) {
    Made &known = made[source.node];
    if (isRemade(source.node) &&
        (known.variable == unsetVariable || steps.size() - known.lastRead > constantLifetime)) {
      known.variable = ++lastVariable;
      if (const Constant *constant = graph.constantOf(source.node))
        makeConstant(*constant, known.variable);
      else
        add({source.node, "imm ui\"0\"", {}, Operand{known.variable}});
    }
    known.lastRead = steps.size();
    return {.variable = known.variable,
            .cycle = source.cycle,
            .word = source.access == Access::LongWord ? std::nullopt : std::optional<uint8_t>(0),
            .isWidened = source.access == Access::Widened,
            .isNegated = source.isNegated};
  }

  void copyUnderMask(llvm::ArrayRef<Operand> sources, const Operand &result, std::string mask) {
    add({.opcode = "lpassa", .sources = {sources[1]}, .result = result});
    add({.opcode = "lpassa",
         .sources = {sources[0]},
         .result = result,
         .mask = std::move(mask),
         .isPartial = true});
  }

  void select(NodeId id) {
    const Node &node = graph.nodes[id];
    origin = graph.origins[id];
    llvm::SmallVector<Operand, 3> sources;
    for (const Source &source : node.sources)
      sources.push_back(operandOf(source));
    if (node.kind == Kind::Print ||
        (node.kind == Kind::Transfer && graph.transfers[node.detail].to.space != Space::Pe))
      return add({id, node.opcode, sources});
    made[id].variable = ++lastVariable;
    const Operand result{made[id].variable};
    if (node.kind == Kind::Select) {
      add({id, node.opcode, {sources[2], sources[3]}, Operand{.special = "$omr1"}});
      copyUnderMask(sources, result, "/$imr1");
    } else if (node.kind == Kind::Blend) {
      std::string mask = "/";
      for (unsigned cycle = 0; cycle < cycleCount; ++cycle)
        mask += (node.detail >> cycle & 1) != 0 ? '1' : '0';
      copyUnderMask(sources, result, mask);
    } else {
      add({id, node.opcode, sources, result});
    }
  }

  const Graph &graph;
  std::vector<Made> made;
  std::vector<Step> steps;
  Variable lastVariable = unsetVariable;
  PlaceId origin = 0;
};

} // namespace

std::vector<Step> selectSteps(const Graph &graph, const std::vector<bool> &isLive) {
  return Selector(graph).run(isLive);
}

} // namespace crosslane::mncl
