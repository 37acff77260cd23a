#include "backend/mncore/Bytes.h"

#include <llvm/ADT/STLExtras.h>

namespace crosslane::mncl {
namespace {

/// A bit for each byte of a register.
using ByteSet = uint32_t;

constexpr ByteSet bytesOfCycle(unsigned cycle) { return ByteSet{0xff} << (longWordBytes * cycle); }

/// The bytes that one read of a node brings, after one rotation of its long words.
struct Piece {
  Source source;
  unsigned rotation = 0;
  ByteSet targets = 0;
};

std::optional<Constant> repeatEvery(unsigned period, const RegisterImage &image) {
  RegisterImage pattern;
  for (const auto [at, byte] : llvm::enumerate(image)) {
    if (!byte.isConstant())
      continue;
    if (pattern[at % period].isConstant() && pattern[at % period] != byte)
      return std::nullopt;
    pattern[at % period] = byte;
  }
  Constant constant;
  for (unsigned at = 0; at < registerBytes; ++at)
    constant[at] = pattern[at % period].value;
  return constant;
}

/// A repeated word takes one step to make. It also makes one scalar operation on each element of a
/// vector the same node each time.
Source packConstants(Graph &graph, const RegisterImage &image) {
  for (unsigned period = 1;; period *= 2)
    if (const auto constant = repeatEvery(period, image))
      return {graph.add(*constant)};
}

Source maskOf(Graph &graph, ByteSet ones, ByteSet zeros) {
  RegisterImage image;
  for (unsigned at = 0; at < registerBytes; ++at)
    if (((ones | zeros) >> at & 1) != 0)
      image[at] = Byte::of((ones >> at & 1) != 0 ? 0xff : 0);
  return packConstants(graph, image);
}

void addPiece(llvm::SmallVectorImpl<Piece> &pieces, const Piece &added) {
  auto *same = llvm::find_if(pieces, [&](const Piece &piece) {
    return piece.source == added.source && piece.rotation == added.rotation;
  });
  if (same == pieces.end())
    pieces.push_back(added);
  else
    same->targets |= added.targets;
}

llvm::SmallVector<Piece, 8> findPieces(const Graph &graph, RegisterImage image) {
  for (const auto [at, byte] : llvm::enumerate(image))
    if (graph.isSplat(byte.node))
      byte.value = at - at % wordBytes + byte.value % wordBytes;
  llvm::SmallVector<Piece, 8> byLongWord;
  for (const auto [at, byte] : llvm::enumerate(image))
    if (byte.isComputed())
      addPiece(byLongWord, {{byte.node, static_cast<int8_t>(byte.value / longWordBytes)},
                            static_cast<unsigned>((at - byte.value) % longWordBytes),
                            ByteSet{1} << at});
  llvm::SmallVector<Piece, 8> pieces;
  for (Piece piece : byLongWord) {
    if ((piece.targets & ~bytesOfCycle(piece.source.cycle)) == 0)
      piece.source.cycle = eachCycle;
    addPiece(pieces, piece);
  }
  return pieces;
}

Source rotated(Graph &graph, const Piece &piece) {
  if (piece.rotation == 0)
    return piece.source;
  Constant bits{};
  for (unsigned cycle = 0; cycle < cycleCount; ++cycle)
    bits[cycle * longWordBytes] = 8 * piece.rotation;
  return {graph.add({Kind::Alu, "lbsl", {{piece.source.node}, {graph.add(bits)}}}),
          piece.source.cycle};
}

/// A register that is being filled.
class Packed {
public:
  explicit Packed(Graph &graph) : graph(graph) {}

  void insert(Source source, ByteSet targets) {
    uint32_t cycles = 0;
    ByteSet reach = 0;
    for (unsigned cycle = 0; cycle < cycleCount; ++cycle)
      if ((targets & bytesOfCycle(cycle)) != 0) {
        cycles |= 1U << cycle;
        reach |= bytesOfCycle(cycle);
      }
    if (filled == 0)
      result = source;
    else if ((filled & reach) == 0)
      result = {graph.add({Kind::Blend, "", {source, result}, cycles})};
    else
      result = {mergeBits(graph, maskOf(graph, targets, filled), source, result)};
    filled |= targets;
  }

  void clear(ByteSet targets) {
    result = {graph.add({Kind::Alu, "land", {result, maskOf(graph, filled, targets)}})};
  }

  Source result{Graph::unsetNode};

private:
  Graph &graph;
  ByteSet filled = 0;
};

} // namespace

RegisterImage imageOf(NodeId node) {
  RegisterImage image;
  for (uint32_t at = 0; at < registerBytes; ++at)
    image[at] = {node, at};
  return image;
}

Source pack(Graph &graph, const RegisterImage &wanted) {
  Packed packed(graph);
  const auto pieces = findPieces(graph, wanted);
  for (const Piece &piece : pieces)
    packed.insert(rotated(graph, piece), piece.targets);
  ByteSet constants = 0;
  bool areZero = true;
  for (const auto [at, byte] : llvm::enumerate(wanted))
    if (byte.isConstant()) {
      constants |= ByteSet{1} << at;
      areZero &= byte.value == 0;
    }
  if (constants != 0 && areZero && !pieces.empty())
    packed.clear(constants);
  else if (constants != 0)
    packed.insert(packConstants(graph, wanted), constants);
  return packed.result;
}

NodeId packIntoNode(Graph &graph, const RegisterImage &wanted) {
  const Source source = pack(graph, wanted);
  return source.cycle == eachCycle ? source.node : graph.add({Kind::Alu, "lpassa", {source}});
}

NodeId mergeBits(Graph &graph, Source mask, Source taken, Source other) {
  const NodeId difference = graph.add({Kind::Alu, "lxor", {taken, other}});
  const NodeId change = graph.add({Kind::Alu, "land", {{difference}, mask}});
  return graph.add({Kind::Alu, "lxor", {{change}, other}});
}

} // namespace crosslane::mncl
