// A kernel with no control flow left: what the board does, in order.
//
// Every value is a register of 32 bytes, which is what one step makes: a long word in each of four
// cycles. Byte i is bits 8 * (i % 8) and up of long word i / 8, so memory is little-endian.
#pragma once

#include "ir/Problem.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

namespace crosslane::mncl {

constexpr unsigned wordBytes = 4;
constexpr unsigned longWordBytes = 8;
constexpr unsigned cycleCount = 4;
constexpr unsigned registerBytes = longWordBytes * cycleCount;
/// Two register files of 2 KiB, and two local memories of 16 KiB.
constexpr unsigned peBytes = 36 << 10;
constexpr size_t mostNodes = 1 << 19;

using NodeId = uint32_t;
/// An index into Graph::places.
using PlaceId = uint32_t;

/// An error in the kernel. It never leaves our own code.
struct Rejection {
  std::string text;
  /// Unless the error is at the line that is being compiled.
  std::optional<PlaceId> place;
  /// Whether code that never ends could be the cause.
  bool isLimit = false;
};

enum class Access : uint8_t {
  LongWord,
  HighWord,
  /// The high word, whose floats the matrix unit takes at twice their precision.
  Widened,
};

constexpr int8_t eachCycle = -1;

struct Source {
  NodeId node = 0;
  /// The long word that all four cycles read, unless each reads its own.
  int8_t cycle = eachCycle;
  Access access = Access::LongWord;
  bool isNegated = false;

  bool operator==(const Source &) const = default;
};

enum class Space : uint8_t { Pe, Matrix, L1bm, L2bm, Dram };

/// A range of each unit's own memory, in long words. In a matrix register it counts rows.
struct Span {
  Space space = Space::Pe;
  /// An index into Graph::allocations; in DRAM, of the argument.
  uint32_t owner = 0;
  /// From the start of its owner, which it may leave.
  int64_t offset = 0;
  uint32_t length = 0;
};

struct Allocation {
  Space space = Space::L2bm;
  /// For a matrix, 0 or 1.
  uint32_t address = 0;
  uint32_t length = 0;
  std::string name;
  PlaceId place = 0;
};

struct Transfer {
  Span from;
  Span to;
  /// To or from DRAM: which of each group's two L2Bs takes part.
  uint8_t side = 0;
};

/// A printf. Its node's sources are its arguments, after the condition if there is one.
struct Print {
  /// Each conversion takes a whole source: a word or a long word.
  std::string format;
  /// Nothing for all.
  std::optional<uint32_t> pe;
  bool hasCondition = false;
};

enum class Kind : uint8_t {
  /// What was never given a value.
  Unset,
  Constant,
  /// Each word is the same half of a scalar argument: the "low" or "high" that the opcode says.
  Argument,
  Alu,
  Mau,
  /// Runs its opcode on sources 2 and 3. Takes source 0 where that sets the flag, and else
  /// source 1.
  Select,
  /// Takes source 0 in the cycles whose bits `detail` has, and else source 1.
  Blend,
  /// An instruction that touches memory outside the PE.
  Transfer,
  Print,
};

struct Node {
  Kind kind = Kind::Unset;
  /// As VSM spells it.
  std::string opcode;
  llvm::SmallVector<Source, 4> sources;
  /// An index into the graph's constants, transfers or prints, or that of an argument.
  uint32_t detail = 0;

  bool operator==(const Node &) const = default;
};

using Constant = std::array<uint8_t, registerBytes>;

class Graph {
public:
  /// No node has the first id, so that a Byte can use it.
  static constexpr NodeId noNode = 0;
  static constexpr NodeId unsetNode = 1;

  Graph();

  /// Gives an equal node that is already there, unless the order of the two could matter.
  NodeId add(Node node);
  NodeId add(const Constant &constant);
  NodeId add(std::string opcode, const Transfer &transfer, llvm::ArrayRef<Source> sources = {});

  /// Null for any other kind of node.
  [[nodiscard]] const Constant *constantOf(NodeId node) const;

  /// Whether each of the node's words is the same.
  [[nodiscard]] bool isSplat(NodeId node) const { return nodes[node].kind == Kind::Argument; }

  std::vector<Node> nodes;
  /// Of each node.
  std::vector<PlaceId> origins;
  std::vector<Constant> constants;
  std::vector<Transfer> transfers;
  std::vector<Print> prints;
  std::vector<Allocation> allocations;
  std::vector<SourcePosition> places;
  /// Where the next nodes come from.
  PlaceId place = 0;

private:
  std::unordered_multimap<size_t, NodeId> byHash;
  std::map<Constant, NodeId> byValue;
};

} // namespace crosslane::mncl
