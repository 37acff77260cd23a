// Scalars and vectors, and how one step is applied to each of their elements.
#pragma once

#include "backend/mncore/Bytes.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace crosslane::mncl {

/// Elements of one size. A *mask* has all ones in a lane that is true, and else zeros.
struct Lanes {
  static Lanes repeat(Graph &graph, unsigned width, size_t count, uint64_t value);

  /// As many lanes, each with the value.
  [[nodiscard]] Lanes like(uint64_t value) const { return repeat(*graph, width, count(), value); }
  /// The same bytes, as lanes of another size.
  [[nodiscard]] Lanes as(unsigned otherWidth) const { return {graph, otherWidth, bytes}; }
  [[nodiscard]] Lanes slice(size_t first, size_t length = 1) const;

  [[nodiscard]] size_t count() const { return bytes.size() / width; }
  [[nodiscard]] unsigned bits() const { return 8 * width; }
  [[nodiscard]] bool isConstant() const;
  /// The value of a constant lane.
  [[nodiscard]] uint64_t at(size_t lane) const;
  [[nodiscard]] int64_t signedAt(size_t lane) const;
  /// The constant that every lane holds, if there is one.
  [[nodiscard]] std::optional<uint64_t> uniform() const;
  void append(uint64_t value);

  Graph *graph = nullptr;
  /// In bytes.
  unsigned width = 1;
  Bytes bytes;
};

/// Makes the node for one register's worth of lanes, given a source for each operand.
using MakeNode = llvm::function_ref<NodeId(llvm::ArrayRef<Source>)>;

/// The operands have one shape. They meet in the lanes where the first that is computed already is,
/// so a scalar operation on each element of a vector is one node.
Lanes mapLanes(llvm::ArrayRef<const Lanes *> operands, MakeNode makeNode);

/// One instruction of the ALU.
Lanes applyAlu(const std::string &opcode, llvm::ArrayRef<const Lanes *> operands);

/// The mask of the lanes in which an instruction of the ALU sets its flag.
Lanes flagOf(const std::string &opcode, const Lanes &x, const Lanes &y);

/// The result of `compute` for each lane, if all operands are constant.
std::optional<Lanes> fold(llvm::ArrayRef<const Lanes *> operands,
                          llvm::function_ref<uint64_t(size_t lane)> compute);

/// The same truths in lanes of another size.
Lanes resizeMask(const Lanes &mask, unsigned width);

/// Two values of one type, in lanes of one size. Only masks can need it.
std::pair<Lanes, Lanes> alike(const Lanes &x, const Lanes &y);

/// The mask has as many lanes as the values, or one for them all.
Lanes select(const Lanes &mask, const Lanes &ifTrue, const Lanes &ifFalse);

Lanes operator~(const Lanes &x);
/// These take masks of different sizes too.
Lanes operator&(const Lanes &x, const Lanes &y);
Lanes operator|(const Lanes &x, const Lanes &y);
Lanes operator^(const Lanes &x, const Lanes &y);
inline Lanes operator&(const Lanes &x, uint64_t y) { return x & x.like(y); }
inline Lanes operator|(const Lanes &x, uint64_t y) { return x | x.like(y); }
inline Lanes operator^(const Lanes &x, uint64_t y) { return x ^ x.like(y); }

} // namespace crosslane::mncl
