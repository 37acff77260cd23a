// While a kernel is compiled, a value is a list of bytes, each a constant or a byte of some node.
// So loads, stores, casts and shuffles only rearrange lists, and cost no step until `pack` must put
// the bytes into one register.
#pragma once

#include "backend/mncore/Graph.h"

namespace crosslane::mncl {

struct Byte {
  static Byte of(uint8_t value) { return {Graph::noNode, value}; }

  [[nodiscard]] bool isConstant() const { return node == Graph::noNode; }
  [[nodiscard]] bool isUnset() const { return node == Graph::unsetNode; }
  [[nodiscard]] bool isComputed() const { return node > Graph::unsetNode; }
  bool operator==(const Byte &) const = default;

  NodeId node : 24 = Graph::unsetNode;
  /// The constant, or the index in the node.
  uint32_t value : 8 = 0;
};
static_assert(mostNodes < 1 << 24);

using Bytes = llvm::SmallVector<Byte, registerBytes>;
using RegisterImage = std::array<Byte, registerBytes>;

/// All the bytes of a node, in order.
RegisterImage imageOf(NodeId node);

/// A register with these bytes. Where they are unset it may hold anything.
Source pack(Graph &graph, const RegisterImage &wanted);

/// The same, as a node of its own.
NodeId packIntoNode(Graph &graph, const RegisterImage &wanted);

/// `taken` where `mask` has ones, and `other` elsewhere.
NodeId mergeBits(Graph &graph, Source mask, Source taken, Source other);

} // namespace crosslane::mncl
