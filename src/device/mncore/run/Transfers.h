// How data moves between the levels. The checker's marks take these same routes.
#pragma once

#include "device/mncore/Board.h"
#include "device/mncore/run/Medium.h"

namespace crosslane::mncore {

/// An L1B, and the way to its L1BM.
struct L1bPort {
  const Program &program;
  Medium &medium;
  L1b &l1b;
  unsigned index;
};

void sendDown(const L1bmTransfer &transfer, const L1bPort &port, Bus &out);
/// `values` are already widened, if the transfer says so.
void sendUp(const L1bmTransfer &transfer, const L1bPort &port, const View &values, bool forwards);

/// An L2BM expression in two parts, since the rest of its step comes between its reads and writes.
class L2bmTrip {
public:
  L2bmTrip(const L2bmTransfer &transfer, const Program &program, Medium &medium, unsigned l2b);
  void arrive();

private:
  using Share = std::array<LongWord, cyclesPerStep * pieceLongWords>;

  [[nodiscard]] FarPlace placeOf(const FarOperand &operand, unsigned l1b = 0) const;
  [[nodiscard]] bool includes(unsigned l1b) const { return (transfer.l1bs >> l1b & 1) != 0; }
  std::span<LongWord> shareOf(unsigned l1b);
  std::span<LongWord> whole();
  /// Where in the whole a cycle's part of an L1B's share lies.
  LongWord *sliceOf(unsigned l1b, unsigned cycle);
  void arriveAbove();

  const L2bmTransfer &transfer;
  const Program &program;
  Medium &medium;
  unsigned l2b;
  std::array<Share, l1bsPerL2b> shares;
  std::array<LongWord, cyclesPerStep * 64> inL2bm;
};

/// `l2bmdars` and `l2bmdarw`.
void fillAddressRegisters(const Step &step, const Program &program, Machine &machine);

/// What tells an MV instruction its addresses.
struct Addressing {
  const Program &program;
  const Launch &launch;
  const AddressRegisters &dar;
};

void runMove(const Move &move, const Addressing &addressing, Medium &medium);

} // namespace crosslane::mncore
