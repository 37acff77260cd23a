#include "backend/mncore/FarMemory.h"
#include "backend/mncore/Steps.h"
#include "device/mncore/Shape.h"

#include <fmt/format.h>

namespace crosslane::mncl {
namespace {

using namespace mncore;

std::string spell(const Operand &operand) {
  const char *sign = operand.isNegated ? "-" : "";
  const char *widening = operand.isWidened ? "e" : "";
  if (operand.special || operand.place.bank == Bank::T)
    return fmt::format("{}{}{}", sign, operand.special ? operand.special : "$t", widening);
  const bool moves = operand.cycle == eachCycle;
  const unsigned address = operand.place.slot * registerBytes / wordBytes +
                           (moves ? 0 : 2 * operand.cycle) + operand.word.value_or(0);
  const char *stride = operand.word ? "v2" : "v";
  return fmt::format("{}${}{}{}{}{}", sign, operand.word ? "" : "l",
                     "rsmn"[static_cast<size_t>(operand.place.bank)], address, moves ? stride : "",
                     widening);
}

std::string quote(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char letter : text)
    if (letter == '\n')
      quoted += "\\n";
    else if (letter < ' ' || letter > '~' ||
             std::string_view("\"\\#;").find(letter) != std::string_view::npos)
      quoted += fmt::format("\\{:03o}", letter);
    else
      quoted += static_cast<char>(letter);
  return quoted + '"';
}

std::string unitsOf(uint32_t pe) {
  const uint32_t l2b = pe / pesPerL1b / l1bsPerL2b;
  return fmt::format("n{}c{}b{}m{}p{}", l2b / l2bsPerGroup, l2b % l2bsPerGroup,
                     pe / pesPerL1b % l1bsPerL2b, pe % pesPerL1b / pesPerMab, pe % pesPerMab);
}

class Speller {
public:
  explicit Speller(const Graph &graph) : graph(graph) {}

  std::string run(const std::vector<Step> &steps, const std::vector<std::string> &names) && {
    for (const Step &step : steps)
      spellStep(step);
    std::string declarations;
    for (const auto &[region, span] : regions)
      if (span.space == Space::Dram) {
        declarations += fmt::format("#@dram {} {} {}\n", region, span.owner, names[span.owner]);
      } else {
        const Allocation &allocation = graph.allocations[span.owner];
        declarations += fmt::format(
            "#@{} {} {} {} {} at {}\n", span.space == Space::L2bm ? "l2bm" : "l1bm", region,
            allocation.address, allocation.length, allocation.name, spellPlace(allocation.place));
      }
    return declarations + text;
  }

private:
  [[nodiscard]] std::string spellPlace(PlaceId place) const {
    auto [file, line, column] = graph.places[place];
    std::ranges::replace_if(
        file, [](char letter) { return letter == '\n' || letter == '\r'; }, '?');
    return fmt::format("{}:{}:{}", file, line, std::max(column, 1U));
  }

  /// Also notes the region that the statement uses.
  std::string spellFar(const Span &span, const Step &step, const Transfer &transfer) {
    const uint32_t start = span.space == Space::Dram ? 0 : graph.allocations[span.owner].address;
    if (span.space == Space::Matrix) {
      const bool isWhole = step.opcode == "fmfma" || step.opcode == "fmmul";
      return fmt::format("$l{}{}", "xy"[start], isWhole ? "" : std::to_string(span.offset));
    }
    uses.push_back(fmt::format("{}{}", span.space == Space::Dram ? 'd' : 'a', span.owner));
    regions.emplace(uses.back(), span);
    // An address so far out that it would wrap back into the region is brought nearer.
    constexpr int64_t farthest = int64_t{1} << 30;
    const auto address =
        static_cast<uint32_t>(start + std::clamp(span.offset, -farthest, farthest));
    if (span.space == Space::Dram)
      return fmt::format("$d{}", address);
    if (span.space == Space::L1bm)
      return fmt::format("$lb{}", address);
    return step.opcode == "mvp" ? fmt::format("$lc{}@.{}", address, transfer.side)
                                : fmt::format("$lc{}", address);
  }

  void spellPrint(const Step &step, const Print &print) {
    llvm::ArrayRef<Operand> operands = step.sources;
    words = {"d printf"};
    if (print.pe)
      words.push_back(unitsOf(*print.pe));
    if (print.hasCondition)
      words.push_back("if " + spell(operands.consume_front()));
    words.push_back(quote(print.format));
    for (const Operand &operand : operands)
      words.push_back(spell(operand));
  }

  void spellInstruction(const Step &step, const Transfer &transfer) {
    words = {step.opcode == "mvp" ? fmt::format("mvp/n{}i01", transfer.to.length) : step.opcode};
    if (transfer.from.space != Space::Pe)
      words.push_back(spellFar(transfer.from, step, transfer));
    for (const Operand &source : step.sources)
      words.push_back(spell(source));
    words.push_back(step.result ? spell(*step.result) + step.mask
                                : spellFar(transfer.to, step, transfer));
  }

  void spellStep(const Step &step) {
    const Node &node = graph.nodes[step.node];
    uses.clear();
    if (node.kind == Kind::Print)
      spellPrint(step, graph.prints[node.detail]);
    else
      spellInstruction(step,
                       node.kind == Kind::Transfer ? graph.transfers[node.detail] : Transfer{});
    text += fmt::format("{}{} #@", fmt::join(words, " "), step.keepsForwarded ? "; noforward" : "");
    if (!uses.empty())
      text += fmt::format(" uses {}", fmt::join(uses, ","));
    if (node.kind == Kind::Argument)
      text += fmt::format(" {} {}", node.opcode, node.detail);
    text += fmt::format(" at {}\n", spellPlace(step.origin));
    if (step.opcode == "mvp")
      text += "nop; wait i01\n";
  }

  const Graph &graph;
  std::string text;
  std::map<std::string, Span> regions;
  // Of the present line.
  std::vector<std::string> words;
  std::vector<std::string> uses;
};

} // namespace

std::string spellSteps(const Graph &graph, const std::vector<Step> &steps,
                       const std::vector<std::string> &argumentNames) {
  return Speller(graph).run(steps, argumentNames);
}

} // namespace crosslane::mncl
