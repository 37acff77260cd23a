// Decoded VSM: what the assembler makes and the board runs.
#pragma once

#include "device/mncore/numbers/Reduction.h"

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace crosslane::mncore {

/// What a PE reads or writes. Results are stored in this order, so that each write sees the old
/// values of those that steer it.
enum class Store : uint8_t {
  Lm0,
  Lm1,
  Grf0,
  Grf1,
  T,
  Lm0Base,
  Lm1Base,
  Masks,
  // In the order of Unit.
  AluForward,
  MauForward,
  L1bmForward,
  MatrixForward,
  // Constants.
  L2bId,
  L1bId,
  MabId,
  PeId,
  SubPeId,
  TopBit,
};

/// What gives a PE a result.
enum class Unit : uint8_t { Alu, Mau, L1bm, MatrixRead };
constexpr unsigned unitCount = 4;

constexpr bool isLm(Store store) { return store <= Store::Lm1; }
constexpr bool isMemory(Store store) { return store <= Store::T; }
constexpr bool isBase(Store store) { return store == Store::Lm0Base || store == Store::Lm1Base; }
constexpr bool isConstant(Store store) { return store >= Store::L2bId; }
constexpr bool isForward(Store store) { return store >= Store::AluForward && !isConstant(store); }
constexpr Unit unitOf(Store forward) {
  return static_cast<Unit>(static_cast<int>(forward) - static_cast<int>(Store::AluForward));
}
/// 0 or 1, for an LM or its base register.
constexpr unsigned lmNumberOf(Store store) {
  return store == Store::Lm1 || store == Store::Lm1Base;
}
constexpr uint32_t wordsOf(Store memory) {
  return isLm(memory) ? lmWords : memory == Store::T ? cyclesPerStep * busWords : grfWords;
}
std::string_view nameOf(Store store);

struct Mask {
  /// From here on an entry's low bits are its flags, the first cycle's on top.
  static constexpr unsigned firstPattern = 16;

  uint8_t entry = 0;
  /// Whether the flags are for the bus's four words, and not for the high long word's four halves.
  bool isWide = false;

  [[nodiscard]] constexpr bool isVariable() const { return entry != 0 && entry < firstPattern; }
  [[nodiscard]] constexpr bool shutsCycle(unsigned cycle) const {
    return entry >= firstPattern && (entry & (8 >> cycle)) == 0;
  }
  bool operator==(const Mask &) const = default;
};

enum class Conversion : uint8_t { None, Widen, Narrow };

struct PeOperand {
  Store store = Store::Lm0;
  uint8_t words = busWords;
  bool addsT = false;
  /// This many of a MAB's first PEs go one width further.
  uint8_t shiftedPes = 0;
  bool isNegated = false;
  Conversion conversion = Conversion::None;
  /// Of a destination.
  Mask mask;
  /// For each cycle. Of the masks, the entry.
  std::array<uint16_t, cyclesPerStep> addresses{};

  [[nodiscard]] bool touchesSameAs(const PeOperand &other) const {
    return store == other.store && words == other.words && addsT == other.addsT &&
           shiftedPes == other.shiftedPes && addresses == other.addresses;
  }
  bool operator==(const PeOperand &) const = default;
};

/// Up to three sources.
struct Inputs {
  std::array<PeOperand, 3> operands;
  uint8_t count = 0;

  [[nodiscard]] const PeOperand *begin() const { return operands.data(); }
  [[nodiscard]] const PeOperand *end() const { return begin() + count; }
  const PeOperand &operator[](unsigned index) const { return operands[index]; }
};

enum class AluCode : uint8_t {
  Zero,
  Immediate,
  Pass,
  ToNextPe,
  ToPreviousPe,
  BlockFloat,
  Increment,
  Decrement,
  Add,
  Subtract,
  Not,
  LogicalNot,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  RotateLeft,
  RotateRight,
  PackBit,
  Max,
  Min,
  ReciprocalRoot,
  Floor,
  ToInteger,
  Relu,
  LeakyRelu,
  InverseLeakyRelu,
};

struct ScalarArgument {
  uint16_t index = 0;
  bool isHighWord = false;
};

struct AluOperation {
  AluCode code = AluCode::Zero;
  /// For integers, that of the float of their width.
  Precision precision = Precision::Double;
  bool isFloat = false;
  /// The `u`, which for an immediate leaves every other word zero.
  bool isUnsigned = false;
  /// For Relu, the bit from the top that decides. For LeakyRelu, how often it halves.
  uint8_t variant = 0;
  BlockOptions block;
  Word immediate = 0;
  std::optional<ScalarArgument> scalar;
  Inputs inputs;
};

struct MauOperation {
  Precision precision = Precision::Single;
  /// The first factor, if it is a matrix: 0 for x, and 1 for y.
  std::optional<uint8_t> matrix;
  /// How many of the inputs are factors. One more input is the addend.
  uint8_t factors = 1;
  /// A product of doubles is for two of a MAB's PEs: this one and the next.
  std::optional<uint8_t> firstPe;
  bool narrows = false;
  Inputs inputs;

  [[nodiscard]] bool hasAddend() const { return inputs.count > factors; }
  [[nodiscard]] Precision result() const {
    const bool isDouble = precision == Precision::Double;
    return !narrows ? accumulatorOf(precision) : isDouble ? Precision::Single : Precision::Half;
  }
};

/// Rows that are written, or columns that are read.
struct MatrixAccess {
  Precision precision = Precision::Single;
  uint8_t matrix = 0;
  uint8_t first = 0;
  uint8_t perCycle = 1;

  [[nodiscard]] unsigned size() const { return pesPerMab * 64 / bitsOf(precision); }
};

struct MatrixWrite {
  MatrixAccess rows;
  PeOperand source;
};

enum class Space : uint8_t { L1bm, L2bm, Pdm, Dram };

constexpr uint32_t longWordsOf(Space space) {
  return std::array{l1bmLongWords, l2bmLongWords, pdmLongWords,
                    dramLongWords}[static_cast<int>(space)];
}
std::string_view nameOf(Space space);

/// The addresses that an access may touch, before they wrap. Elsewhere it does nothing.
struct Window {
  int64_t begin = INT64_MIN;
  int64_t end = INT64_MAX;
};

/// Where in L1BM or above an instruction starts.
struct FarOperand {
  Space space = Space::L1bm;
  int32_t address = 0;
  /// Among the program's regions.
  std::optional<uint32_t> region;
};

/// Between L1BM and PEs.
struct L1bmTransfer {
  /// How many MABs get the same data, or give one result: 16, 4 or 1.
  uint8_t sharers = 1;
  /// `l1bmp`: even a MAB's PEs share it.
  bool isForEveryPe = false;
  /// Of each PE in each cycle.
  uint8_t longWords = 1;
  uint8_t rotation = 0;
  /// Nothing for `$lbi`.
  std::optional<FarOperand> l1bm;

  // The rest is for the way up.
  PeOperand source;
  std::optional<Reduction> reduction;
  /// Without a reduction, the sharer that sends.
  uint8_t sender = 0;

  /// How far the address moves in a cycle, and how far from it a cycle reaches.
  [[nodiscard]] unsigned stride() const {
    return isForEveryPe ? 1 : pesPerL1b / sharers * longWords;
  }
  [[nodiscard]] unsigned reach() const { return isForEveryPe ? 4 * longWords - 3 : stride(); }
  [[nodiscard]] unsigned length() const { return (cyclesPerStep - 1) * stride() + reach(); }
};

enum class Direction : uint8_t { Down, Up, Across };

/// Between L2BM and L1BMs, or across from some L1BMs to the others.
struct L2bmTransfer {
  Direction direction = Direction::Down;
  /// Of each L1BM in each cycle.
  uint8_t longWords = pieceLongWords;
  /// How many neighbouring L1Bs get the same data, or give one result.
  uint8_t sharers = l1bsPerL2b;
  /// A bit for each L1B that takes part, or that sends across.
  uint8_t l1bs = 0xff;
  /// Across: the bits of an L1B's number in which it agrees with its sender.
  uint8_t commonBits = 0;
  std::optional<Reduction> reduction;
  FarOperand from;
  FarOperand to;

  [[nodiscard]] unsigned strideIn(Space space) const {
    return space == Space::L1bm ? longWords : l1bsPerL2b / sharers * longWords;
  }
};

/// `l2bmdars`
struct DarLoad {
  static constexpr unsigned longWords = darBufferEntries / 2;

  FarOperand from;
  uint8_t l2b = 0;
  uint16_t entry = 0;
};

struct Result {
  Unit unit = Unit::Alu;
  PeOperand to;
};

struct Flush {
  Unit unit = Unit::Alu;
  Mask mask;
};

struct Step {
  std::optional<AluOperation> alu;
  std::optional<MauOperation> mau;
  std::optional<MatrixWrite> matrixWrite;
  std::optional<MatrixAccess> matrixRead;
  std::optional<L1bmTransfer> down;
  std::optional<L1bmTransfer> up;
  std::optional<L2bmTransfer> l2bm;
  std::optional<DarLoad> darLoad;
  bool writesDar = false;
  bool forwards = true;
  /// Zero for none.
  uint8_t awaitedTag = 0;
  std::optional<Flush> flush;
  /// In the order of Store.
  std::vector<Result> results;

  [[nodiscard]] bool uses(Unit unit) const {
    return std::array{alu.has_value(), mau.has_value(), down.has_value(),
                      matrixRead.has_value()}[static_cast<int>(unit)];
  }
  /// Whether the unit's flags are stored.
  [[nodiscard]] bool keepsFlagsOf(Unit unit) const {
    return !results.empty() && results.back().to.store == Store::Masks &&
           results.back().unit == unit;
  }
  /// Calls `visit` with each PeOperand that is read.
  void forEachSource(auto visit) const {
    if (alu)
      for (const PeOperand &input : alu->inputs)
        visit(input);
    if (mau)
      for (const PeOperand &input : mau->inputs)
        visit(input);
    if (matrixWrite)
      visit(matrixWrite->source);
    if (up)
      visit(up->source);
  }
  /// Calls `visit` with each FarOperand, its length in long words, and whether it is written.
  void forEachFarOperand(auto visit) const {
    if (down && down->l1bm)
      visit(*down->l1bm, down->length(), false);
    if (up && up->l1bm)
      visit(*up->l1bm, up->length(), true);
    if (darLoad)
      visit(darLoad->from, DarLoad::longWords, false);
    if (l2bm) {
      visit(l2bm->from, cyclesPerStep * l2bm->strideIn(l2bm->from.space), false);
      visit(l2bm->to, cyclesPerStep * l2bm->strideIn(l2bm->to.space), true);
    }
  }
};

/// `nop`
struct Idle {
  uint32_t steps = 1;
  uint8_t awaitedTag = 0;
};

/// The memories at one end of an MV instruction's channel. L2BMs are numbered through the board.
struct MoveEnd {
  FarOperand start;
  /// Whether `start` names a DAR entry.
  bool isIndirect = false;
  uint8_t firstUnit = 0;
  uint8_t units = 1;
  uint8_t unitStride = 1;
  /// How far the next channel's units are from these.
  uint8_t channelStride = 0;
  /// Whether the units take the pieces in turn. If not, each gets or gives every piece.
  bool isDealt = false;
};

/// An MV instruction, as channels that each carry a stream of pieces. Channels that share their
/// dealt units alternate there, piece by piece.
struct Move {
  MoveEnd from;
  MoveEnd to;
  uint8_t channels = 1;
  uint32_t pieces = 0;
  std::optional<Reduction> reduction;
  uint32_t piecesPerDarEntry = UINT32_MAX;
  uint8_t tag = 0;
};

/// A group, L2B, L1B, MAB and PE. Nothing means all.
using Selection = std::array<std::optional<uint8_t>, 5>;

struct MatrixRegister {
  uint8_t matrix = 0;
};

/// What `d get` and `d set` name.
struct DebugRange {
  std::variant<Store, Space, MatrixRegister> memory;
  uint32_t address = 0;
  uint8_t words = 2;
  uint32_t count = 0;
  Selection units;

  [[nodiscard]] bool holds(Store store) const {
    return std::holds_alternative<Store>(memory) && std::get<Store>(memory) == store;
  }
};

struct DebugSet {
  DebugRange range;
  std::vector<Word> words;
};

struct DebugGet {
  DebugRange range;
  std::optional<Precision> precision;
  bool isBlockFloat = false;
  /// The statement, as each line of the dump repeats it.
  std::string echo;
};

struct PrintedPiece {
  std::string text;
  /// What follows the text, unless it is the last: a C conversion with no length, and its value.
  std::string conversion;
  uint8_t bits = 0;
  PeOperand operand;
};

struct Print {
  Selection units;
  /// A PE in which it is zero prints nothing.
  std::optional<PeOperand> condition;
  std::vector<PrintedPiece> pieces;
};

struct Place {
  /// Among the program's files.
  uint32_t file = 0;
  uint32_t line = 0;
  uint32_t column = 0;
};

struct Statement {
  std::variant<Idle, Step, Move, DebugSet, DebugGet, Print> action;
  /// In the source that it was compiled from, or else in the VSM.
  Place place;
};

struct Region {
  Space space = Space::Dram;
  std::string name;
  /// Of a buffer in DRAM.
  uint32_t argument = 0;
  /// Of an allocation.
  Window window;
  std::optional<Place> allocatedAt;
};

struct Program {
  /// The first is the VSM's own.
  std::vector<std::string> files;
  std::vector<Region> regions;
  std::vector<Statement> statements;
  /// How many a launch must have.
  uint32_t arguments = 0;

  /// For L1BM and L2BM.
  [[nodiscard]] Window windowOf(const FarOperand &operand) const {
    return operand.region ? regions[*operand.region].window : Window{};
  }
};

} // namespace crosslane::mncore
