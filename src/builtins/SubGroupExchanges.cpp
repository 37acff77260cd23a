// Shuffles, votes and ballots, among those of a sub-group's work-items that call them together.

#include "builtins/Collectives.h"

namespace crosslane::builtins {
namespace {

/// Only the first word names lanes.
using Ballot = Vector<uint, 4>;

Ballot ballotOf(uint lanes) { return {lanes, 0, 0, 0}; }
uint possibleLanes() { return ~0U >> (warpSize - mostWarpThreads()); }
uint ownLane() { return 1U << laneIndex(); }
uint lanesBelow() { return ownLane() - 1; }
uint lanesUpTo() { return lanesBelow() | ownLane(); }
uint firstOf(Lanes lanes) { return __builtin_ctzg(static_cast<uint>(lanes), -1); }

} // namespace

int sub_group_elect() { return laneIndex() == firstOf(activeLanes()); }
int sub_group_non_uniform_all(int predicate) {
  return warpBallot(activeLanes(), predicate == 0) == 0;
}
int sub_group_non_uniform_any(int predicate) {
  return warpBallot(activeLanes(), predicate != 0) != 0;
}

Ballot sub_group_ballot(int predicate) {
  return ballotOf(warpBallot(activeLanes(), predicate != 0));
}
int sub_group_inverse_ballot(Ballot ballot) { return (ballot.x & ownLane()) != 0; }
int sub_group_ballot_bit_extract(Ballot ballot, uint bit) {
  return ballot[bit / 32 % 4] >> bit % 32 & 1;
}
uint sub_group_ballot_bit_count(Ballot ballot) {
  return __builtin_popcount(ballot.x & possibleLanes());
}
uint sub_group_ballot_inclusive_scan(Ballot ballot) {
  return __builtin_popcount(ballot.x & lanesUpTo());
}
uint sub_group_ballot_exclusive_scan(Ballot ballot) {
  return __builtin_popcount(ballot.x & lanesBelow());
}
uint sub_group_ballot_find_lsb(Ballot ballot) { return firstOf(ballot.x & possibleLanes()); }
uint sub_group_ballot_find_msb(Ballot ballot) {
  return 31 - __builtin_clzg(ballot.x & possibleLanes(), 32);
}

Ballot get_sub_group_eq_mask() { return ballotOf(ownLane()); }
Ballot get_sub_group_lt_mask() { return ballotOf(lanesBelow()); }
Ballot get_sub_group_le_mask() { return ballotOf(lanesUpTo()); }
Ballot get_sub_group_gt_mask() { return ballotOf(~lanesUpTo() & possibleLanes()); }
Ballot get_sub_group_ge_mask() { return ballotOf(~lanesBelow() & possibleLanes()); }

template <typename T> struct SubGroupExchanges {
  static T sub_group_shuffle(T value, uint lane) { return shuffle(activeLanes(), value, lane); }
  static T sub_group_shuffle_xor(T value, uint flipped) {
    return sub_group_shuffle(value, laneIndex() ^ flipped);
  }
  static T sub_group_shuffle_up(T value, uint distance) {
    return sub_group_shuffle(value, laneIndex() - distance);
  }
  static T sub_group_shuffle_down(T value, uint distance) {
    return sub_group_shuffle(value, laneIndex() + distance);
  }
  static T sub_group_rotate(T value, int distance) {
    return sub_group_shuffle(value, laneIndex() + distance);
  }
  static T sub_group_clustered_rotate(T value, int distance, uint size) {
    const uint lane = laneIndex();
    return sub_group_shuffle(value, (lane & -size) | ((lane + distance) & (size - 1)));
  }
  static T sub_group_non_uniform_broadcast(T value, uint lane) {
    return sub_group_shuffle(value, lane);
  }
  static T sub_group_broadcast_first(T value) {
    return sub_group_shuffle(value, firstOf(activeLanes()));
  }
  static int sub_group_non_uniform_all_equal(T value) {
    return sub_group_non_uniform_all(value == sub_group_broadcast_first(value));
  }
};

INSTANTIATE_FOR_INTEGERS(SubGroupExchanges);
INSTANTIATE_FOR_REALS(SubGroupExchanges);

} // namespace crosslane::builtins
