#include "device/mncore/Inferred.h"
#include "device/mncore/vsm/Operands.h"
#include "device/mncore/vsm/Parsers.h"

#include <algorithm>

namespace crosslane::mncore {
namespace {

constexpr uint32_t sizeUnit = 64;
constexpr uint32_t longestMove = 1 << 20;

/// An operand as it is written.
struct End {
  MoveEnd end;
  std::optional<uint8_t> group;
  std::optional<uint8_t> l2b;

  /// As the modes below have it.
  [[nodiscard]] std::string form() const {
    const char *name = std::array{"", "$lc", "$p", "$d"}[static_cast<int>(end.start.space)];
    return fmt::format("{}{}{}{}", name, group || l2b ? "@" : "", group ? "G" : "",
                       l2b ? ".S" : "");
  }
};

/// The units at one end of a channel, counted from those that the operand names.
struct Fan {
  uint8_t units = 1;
  uint8_t unitStride = 1;
  uint8_t channelStride = 0;
  bool isDealt = false;
};

constexpr Fan one;
constexpr Fan ownGroup{.channelStride = 1};
constexpr Fan ownL2b{.channelStride = l2bsPerGroup};
constexpr Fan bothL2bs{.units = l2bsPerGroup, .channelStride = l2bsPerGroup};
constexpr Fan allL2bs{.units = l2bCount};
constexpr Fan sameL2bs{.units = groupCount, .unitStride = l2bsPerGroup, .channelStride = 1};
constexpr Fan dealtGroups{.units = groupCount, .isDealt = true};
constexpr Fan dealtL2bs{.units = l2bCount, .isDealt = true};

/// An instruction that goes down, and the one that comes back up. A name is empty if there is none.
struct Mode {
  std::string_view down;
  std::string_view up;
  std::string_view upperForm;
  std::string_view lowerForm;
  uint8_t channels;
  Fan upper;
  Fan lower;
};

constexpr Mode modes[] = {
    {"mvp", "mvp", "$p@G", "$d@G", 1, one, one},
    {"mvp", "mvp", "$p@G", "$lc@G.S", 1, one, one},
    {"mvp", "mvp", "$d@G", "$lc@G.S", 1, one, one},
    {"mvp", "", "$p@G", "$p@G", 1, one, one},
    {"mvp", "mvp", "$p", "$lc@.S", groupCount, ownGroup, ownL2b},
    {"mvp", "mvp", "$d", "$lc@.S", groupCount, ownGroup, ownL2b},
    {"mvb2", "mvr2", "$d", "$lc", groupCount, ownGroup, bothL2bs},
    {"", "mvr2", "$p@G", "$lc@G", 1, one, bothL2bs},
    {"mvb4", "mvr4", "$d", "$lc", l2bsPerGroup, dealtGroups, sameL2bs},
    {"mvb", "mvr", "$p@G", "$lc", 1, one, allL2bs},
    {"mvb", "mvr", "$d", "$lc", 1, dealtGroups, allL2bs},
    {"mvd", "mvd", "$p@G", "$lc", 1, one, dealtL2bs},
    {"mvd", "mvd", "$p@G", "$d", 1, one, dealtGroups},
};

End parseEnd(Cursor operand, Context &context) {
  End parsed;
  MoveEnd &end = parsed.end;
  end.isIndirect = operand.take("$di");
  const Space space = end.isIndirect || operand.take("$d") ? Space::Dram
                      : operand.take("$p")                 ? Space::Pdm
                      : operand.take("$lc")                ? Space::L2bm
                                                           : Space::L1bm;
  if (space == Space::L1bm)
    operand.refuseAsNot("$p, $d, $di or $lc");
  end.start = parseFarAddress(operand, context, space);
  if (end.isIndirect && end.start.region)
    refuse("$di cannot name a region");
  if (operand.take("@")) {
    if (space != Space::L2bm || !operand.sees("."))
      parsed.group = operand.decimal("a group", 0, groupCount - 1);
    if (space == Space::L2bm && operand.take("."))
      parsed.l2b = operand.decimal("an L2B", 0, l2bsPerGroup - 1);
  }
  operand.expectEnd();
  return parsed;
}

MoveEnd fannedOut(const End &parsed, const Fan &fan) {
  const uint8_t group = parsed.group.value_or(0);
  MoveEnd end = parsed.end;
  end.firstUnit =
      end.start.space == Space::L2bm ? group * l2bsPerGroup + parsed.l2b.value_or(0) : group;
  end.units = fan.units;
  end.unitStride = fan.unitStride;
  end.channelStride = fan.channelStride;
  end.isDealt = fan.isDealt;
  return end;
}

void route(std::string_view name, const End &from, const End &to, Move &move) {
  const std::string written = fmt::format("{} {}", from.form(), to.form());
  std::vector<std::string> forms;
  for (const Mode &mode : modes)
    for (const bool isUp : {false, true}) {
      if ((isUp ? mode.up : mode.down) != name)
        continue;
      forms.push_back(isUp ? fmt::format("{} {}", mode.lowerForm, mode.upperForm)
                           : fmt::format("{} {}", mode.upperForm, mode.lowerForm));
      if (forms.back() != written)
        continue;
      move.channels = mode.channels;
      move.from = fannedOut(from, isUp ? mode.lower : mode.upper);
      move.to = fannedOut(to, isUp ? mode.upper : mode.lower);
      return;
    }
  refuse("{} cannot move '{}'; it takes '{}'", name, written, fmt::join(forms, "', '"));
}

/// Returns the size.
uint32_t parseParameters(Cursor &opcode, Move &move) {
  uint32_t size = 0;
  for (bool hasMore = opcode.take("/"); hasMore; hasMore = !opcode.isAtEnd()) {
    if (opcode.take("nd"))
      move.piecesPerDarEntry = opcode.natural("the pieces for each DAR entry", 1);
    else if (opcode.take("n"))
      size = opcode.natural("the size", 1, longestMove);
    else if (opcode.take("p"))
      opcode.decimal("the priority", 0, 3); // It changes only the timing.
    else if (opcode.sees("i"))
      move.tag = opcode.tag();
    else
      opcode.refuseAsNot("n, i, nd or p");
  }
  opcode.expectEnd();
  if (size == 0 || size % sizeUnit != 0)
    refuse("an MV instruction needs a size that is a multiple of {0}, as in /n{0}", sizeUnit);
  return size;
}

} // namespace

std::optional<Move> parseMove(std::string_view statement, Context &context) {
  if (statement == "mvnop")
    return std::nullopt;
  if (findUnquoted(statement, ";") != std::string_view::npos)
    refuse("an MV instruction needs a line of its own");
  Cursor operands(statement);
  Cursor opcode(operands.word());
  constexpr std::string_view names[] = {"mvp", "mvd", "mvb2", "mvb4", "mvb", "mvr2", "mvr4", "mvr"};
  const auto *name = std::ranges::find_if(names, [&](auto known) { return opcode.take(known); });
  if (name == std::end(names))
    refuse("unknown instruction '{}'", excerptOf(opcode.rest()));

  Move move;
  if (name->starts_with("mvr"))
    move.reduction = parseReduction(opcode);
  const uint32_t size = parseParameters(opcode, move);
  End from = parseEnd(operands.word("a source"), context);
  End to = parseEnd(operands.word("a destination"), context);
  operands.expectEnd();
  for (End *end : {&from, &to})
    if (*name == "mvp" && end->form() == "$lc")
      end->l2b = inferred::impliedL2b;
  route(*name, from, to, move);
  if (*name == "mvr2" && from.group != to.group)
    refuse("mvr2 stays within a group");

  // The size counts what one L2BM gets or gives.
  const bool dealsToL2bs = (move.from.isDealt && move.from.start.space == Space::L2bm) ||
                           (move.to.isDealt && move.to.start.space == Space::L2bm);
  move.pieces = size / pieceLongWords * (dealsToL2bs ? l2bCount : 1);
  return move;
}

} // namespace crosslane::mncore
