#pragma once

#include "backend/vector/analysis/ShapeAnalysis.h"

namespace crosslane {

/// A thread's state names the region that it runs next, and why it is not running it yet.
namespace threadState {
constexpr uint32_t regionMask = 0xffff;
/// Above the region lies the rank of a suspended thread.
constexpr unsigned rankShift = 16;
constexpr uint32_t atBarrier = 1U << 31;
constexpr uint32_t running = regionMask;
constexpr uint32_t finished = UINT32_MAX;
} // namespace threadState

/// The code that a thread runs from one cut, a barrier or a suspension, to the next.
struct Region {
  /// Of the argument buffer. It ends in Op::ResumeAt, unless the thread has finished.
  llvm::Function *function = nullptr;
  /// Of the threads that come to this region.
  uint32_t state = 0;
  llvm::SmallVector<unsigned, 2> successors;
  /// Where the threads that stop at any cut meet; null if there are none.
  llvm::BasicBlock *stop = nullptr;
  /// Where those meet the threads that have finished; null if the region never ends.
  llvm::BasicBlock *end = nullptr;
};

/// Owns the regions' functions, and the variables that stand for slots.
class Regions {
public:
  /// Splits the kernel at its cuts, and removes its function.
  ///
  ///   before:  a = f(); barrier; g(a)
  ///   after:   region 0: slot = f(); resume.at(1)      region 1: g(slot)
  ///
  /// What is cheap to compute from indices and arguments is computed again, and needs no slot.
  explicit Regions(Kernel &kernel);
  Regions(const Regions &) = delete;
  Regions &operator=(const Regions &) = delete;
  ~Regions();

  /// The first is where the kernel starts. Each other one follows one that leads to it.
  std::vector<Region> all;
  std::vector<llvm::GlobalVariable *> slots;
};

} // namespace crosslane
