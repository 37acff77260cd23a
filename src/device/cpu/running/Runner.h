#pragma once

#include "device/cpu/running/Grid.h"
#include "device/cpu/running/KernelFault.h"
#include "device/cpu/running/Watcher.h"

#include <boost/context/detail/fcontext.hpp>

namespace crosslane::cpu {

/// Why a block cannot go on. A signal handler can make one.
struct Ending {
  Fault kind;
  const char *what;
  /// The address that the block tried to use.
  std::optional<const void *> address;
};

/// One host thread's means of running blocks: a large stack, shared and scratch memory, and a way
/// out of a block from any depth.
class Runner {
public:
  static constexpr size_t sharedBytes = size_t{227} << 10;

  /// Runs the chunk's blocks on this thread, taking each off the chunk as it starts. Stops at the
  /// first that faults.
  static std::optional<KernelFault> run(const Grid &grid, Chunk &chunk);

  /// This thread's runner if it is inside a block, else null. Safe in a signal handler.
  static Runner *active() { return activeRunner; }

  Runner(const Runner &) = delete;
  Runner &operator=(const Runner &) = delete;
  ~Runner();

  /// Leaves the block for good. Safe in a signal handler.
  [[noreturn]] void endBlock(const Ending &why, const void *instruction);

  [[nodiscard]] const Grid &grid() const { return *runningGrid; }
  [[nodiscard]] bool isShared(const void *address) const { return shared.contains(address); }
  [[nodiscard]] bool isPrivate(const void *address) const;
  /// Whether the address lies in one of the block's stacks, or in a guard of one.
  [[nodiscard]] bool isOnStack(const void *address) const;

  abi::BlockContext context{};
  /// Of the running block, if its launch has a watcher.
  BlockWatcher *watcher = nullptr;
  /// The kernel's call of the service or helper that is running, if any.
  const void *callSite = nullptr;
  /// For services. It lives here because a block that ends early runs no destructors.
  std::string printedText;
  std::optional<FailedAssertion> assertion;

private:
  using Jump = boost::context::detail::transfer_t;

  Runner();
  static Runner &ofThisThread();
  void prepare(const Grid &grid);
  static void enter(Jump from);
  void runBlocks(Chunk &chunk);
  uint64_t chooseSampledCode(const Chunk &chunk, const Dimensions &block);
  void sizeBlock(const Dimensions &block);
  [[noreturn]] void leave();
  KernelFault takeFault(const Ending &why);

  static inline thread_local Runner *activeRunner = nullptr;

  Mapping stack;
  /// Empty if the thread already had one.
  Mapping signalStack;
  Mapping shared;
  Mapping scratch;
  const Grid *runningGrid = nullptr;
  const KernelCode *runningCode = nullptr;
  boost::context::detail::fcontext_t caller = nullptr;
  std::optional<Ending> ending;
  const void *endingInstruction = nullptr;
};

} // namespace crosslane::cpu
