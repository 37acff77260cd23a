#pragma once

#include "ir/Hint.h"
#include "tools/check/kernel/Synchronisation.h"

namespace crosslane::check {

/// Checks what all of a block's threads must do together: barriers, and asynchronous copies.
class Barriers {
public:
  Barriers(Block &block, Synchronisation &order) : block(block), order(order) {}

  void beginBlock();
  void arrive(const Event &event);
  void depart(const Event &event);
  void endBlock();

  // One for each of those hints.
  void hintSpaces(const Event &event);
  void agree(const Event &event);
  void startCopy(const Event &event);
  void await(const Event &event);

private:
  /// The threads that wait at one barrier.
  struct Group {
    const watch::Site *site;
    uint32_t firstThread;
    uint32_t threads = 0;
  };

  /// What the first thread to get there gave.
  struct Proposal {
    const watch::Site *site;
    uint32_t thread;
    uint64_t value;
  };

  void release();
  void reportDivergence();
  void reportEarlyExit();
  void closeProposals();
  void reportDisagreement(const Proposal &proposal, uint32_t thread, const watch::Site *own);

  Block &block;
  Synchronisation &order;
  std::vector<Group> groups;
  std::vector<Lanes> arrived;
  /// For each warp, what its next barrier orders if that was hinted.
  std::vector<std::optional<unsigned>> hinted;
  std::optional<unsigned> spaces;

  /// Those since the last barrier, and how many of them each thread has met.
  std::vector<Proposal> proposals;
  std::vector<uint32_t> proposalsMet;
  /// By event.
  std::map<uint64_t, Proposal> unawaitedCopies;
};

} // namespace crosslane::check
