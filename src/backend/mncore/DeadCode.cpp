#include "backend/mncore/Steps.h"
#include "device/mncore/Shape.h"

#include <llvm/ADT/BitVector.h>

namespace crosslane::mncl {
namespace {

/// The far memory that a live transfer has yet to read, going backwards.
class Wanted {
public:
  explicit Wanted(const Graph &graph) : graph(graph) {}

  /// Whether anything wants what the transfer writes.
  bool takeWrite(const Transfer &transfer) {
    const Span &to = transfer.to;
    if (to.space == Space::Dram || overruns(to))
      return true;
    if (to.space == Space::Matrix)
      return matrices[graph.allocations[to.owner].address];
    bool isWanted = false;
    forEachRange(transfer, to, [&](llvm::BitVector &bits, unsigned first, unsigned end) {
      isWanted |= bits.find_first_in(first, end) >= 0;
      bits.reset(first, end);
    });
    return isWanted;
  }

  void addRead(const Transfer &transfer) {
    const Span &from = transfer.from;
    if (from.space == Space::Matrix)
      matrices[graph.allocations[from.owner].address] = true;
    else if (from.space == Space::L1bm || from.space == Space::L2bm)
      forEachRange(transfer, from, [](llvm::BitVector &bits, unsigned first, unsigned end) {
        bits.set(first, end);
      });
  }

  [[nodiscard]] bool overruns(const Span &span) const {
    return (span.space == Space::L1bm || span.space == Space::L2bm) &&
           (span.offset < 0 || span.offset + span.length > graph.allocations[span.owner].length);
  }

private:
  void forEachRange(const Transfer &transfer, const Span &span, auto visit) {
    const Allocation &allocation = graph.allocations[span.owner];
    const auto clamped = [&](int64_t offset) {
      return allocation.address + std::clamp<int64_t>(offset, 0, allocation.length);
    };
    const unsigned first = clamped(span.offset);
    const unsigned end = clamped(span.offset + span.length);
    if (span.space == Space::L1bm)
      return visit(l1bm, first, end);
    const bool isOneSided = transfer.from.space == Space::Dram || transfer.to.space == Space::Dram;
    for (unsigned side = 0; side < l2bms.size(); ++side)
      if (!isOneSided || side == transfer.side)
        visit(l2bms[side], first, end);
  }

  const Graph &graph;
  llvm::BitVector l1bm{mncore::l1bmLongWords};
  std::vector<llvm::BitVector> l2bms{mncore::l2bsPerGroup, llvm::BitVector(mncore::l2bmLongWords)};
  std::array<bool, 2> matrices{};
};

} // namespace

std::vector<bool> findLiveNodes(const Graph &graph) {
  std::vector<bool> isLive(graph.nodes.size());
  Wanted wanted(graph);
  for (NodeId id = graph.nodes.size(); id-- > 0;) {
    const Node &node = graph.nodes[id];
    if (node.kind == Kind::Transfer) {
      const Transfer &transfer = graph.transfers[node.detail];
      if ((transfer.to.space != Space::Pe && wanted.takeWrite(transfer)) ||
          wanted.overruns(transfer.from))
        isLive[id] = true;
      if (isLive[id])
        wanted.addRead(transfer);
    }
    if (node.kind == Kind::Print)
      isLive[id] = true;
    if (isLive[id])
      for (const Source &source : node.sources)
        isLive[source.node] = true;
  }
  return isLive;
}

} // namespace crosslane::mncl
