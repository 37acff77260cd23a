// From a Graph to VSM. MncoreBackend.cpp has the order.
#pragma once

#include "backend/mncore/Graph.h"

namespace crosslane::mncl {

/// A register that has no place yet.
using Variable = uint32_t;
/// It is never written, so the checker reports whatever reads it.
constexpr Variable unsetVariable = 0;

enum class Bank : uint8_t { Grf0, Grf1, Lm0, Lm1, T };

struct Place {
  Bank bank = Bank::Grf0;
  /// In registers.
  uint16_t slot = 0;

  bool operator==(const Place &) const = default;
};

struct Operand {
  Variable variable = unsetVariable;
  /// As in a Source.
  int8_t cycle = eachCycle;
  /// 0 for the high word of a long word, 1 for the low, and nothing for both.
  std::optional<uint8_t> word;
  bool isWidened = false;
  bool isNegated = false;
  /// Such as "$aluf" or "$nowrite". It stands in for the variable.
  const char *special = nullptr;
  Place place;
};

/// One line of VSM.
struct Step {
  /// It gives the transfer, the print or the argument, if the step has one.
  NodeId node = Graph::noNode;
  std::string opcode;
  llvm::SmallVector<Operand, 3> sources;
  std::optional<Operand> result;
  /// What follows the result, such as "/1000".
  std::string mask;
  /// Whether part of the result keeps what an earlier step put there.
  bool isPartial = false;
  /// Whether the next step may still take the results of the one before.
  bool keepsForwarded = false;
  PlaceId origin = 0;
};

/// Which nodes DRAM or a print depends on. A transfer that overruns is kept, for the checker.
std::vector<bool> findLiveNodes(const Graph &graph);

std::vector<Step> selectSteps(const Graph &graph, const std::vector<bool> &isLive);

/// Takes a result straight from the unit that has just made it, and writes none that is read only
/// so.
///
///   before:  fvmul a b t;  fvadd t c u
///   after:   fvmul a b $nowrite;  fvadd $mauf c u
void forwardResults(const Graph &graph, std::vector<Step> &steps);

/// Gives each variable a place. A step reads one address of each memory, and writes a local memory
/// only where it reads it, so an operand that is in the way is first copied. Rejects a kernel whose
/// variables do not fit.
std::vector<Step> allocateRegisters(std::vector<Step> steps);

/// A line for each step, and a wait after each MV. It has no `nop` yet.
std::string spellSteps(const Graph &graph, const std::vector<Step> &steps,
                       const std::vector<std::string> &argumentNames);

} // namespace crosslane::mncl
