// The memories outside the PE, and the instructions that move data between them. Every address is
// known when compiling. Each call acts on all units of its level, and rejects what no step can do.
#pragma once

#include "backend/mncore/Lanes.h"

namespace crosslane::mncl {

struct FarPointer {
  Space space = Space::Dram;
  /// As in a Span.
  uint32_t owner = 0;
  /// In bytes.
  int64_t offset = 0;
};

/// As MNCL's qualifiers spell it.
const char *nameOf(Space space);

class FarMemory {
public:
  explicit FarMemory(Graph &graph) : graph(graph) {}

  /// In L1BM or L2BM. It lasts as long as the kernel.
  FarPointer allocate(Space space, uint64_t longWords, std::string name);
  FarPointer allocateMatrix(std::string name);

  /// Between DRAM and one of each group's L2BMs, either way.
  void move(FarPointer from, FarPointer to, uint64_t longWords, uint8_t side);
  /// Between an L2BM and its L1BMs, either way.
  void deal(FarPointer from, FarPointer to);
  /// A register for each PE.
  Lanes receive(FarPointer l1bm);
  void send(const Lanes &value, FarPointer l1bm);

  /// The whole way between DRAM and the PEs, for whole registers.
  Lanes scatter(FarPointer dram, size_t bytesPerPe);
  void gather(const Lanes &value, FarPointer dram);

  /// Four rows or columns of floats, from the given one.
  void writeMatrix(const Lanes &rows, FarPointer matrix, unsigned first);
  Lanes readMatrix(FarPointer matrix, unsigned first);
  /// `x` has a block float for each cycle.
  Lanes multiplyByMatrix(FarPointer matrix, const Lanes &x, const Lanes *addend);

private:
  struct Staging {
    FarPointer l2bm;
    FarPointer l1bm;
  };

  const Staging &staging();
  Span spanOf(FarPointer pointer, uint32_t length, uint32_t alignment) const;

  Graph &graph;
  std::optional<Staging> stagingArea;
  std::map<Space, uint32_t> used;
};

/// The floats of each lane share their exponent with those of the MAB's other PEs.
Lanes toBlockFloats(const Lanes &x);

/// From 0 to 4095, as an `int`.
Lanes peIndex(Graph &graph);

} // namespace crosslane::mncl
